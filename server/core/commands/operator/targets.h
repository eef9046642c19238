// Whom an operator's command is about: a player, a connection or an address.
#pragma once

#include "server/core/protocol/call.h"

// Exactly one is set.
struct Target {
    Player *player;
    Session *session;
    AddressGroup group;
};

// Reads the target from the arguments. Calls the command's `on_target` at once, or after a player
// has been read from the store.
void run_on_target(Call *call);

// Returns NULL if it has refused the command, because the target is no player or more follows it.
Player *call_needs_one_player(Call *call, const Target *target, const char *rest);

// Walks the target's open connections, apart from the operator's. Pass NULL to start.
Session *target_next_session(const Call *call, const Target *target, const Session *previous);
// Writes the target as a `player`, `connection` or `address` field.
void encode_target(Buffer *out, const Target *target);

// Tells a connection something in the operator's name, as an ANNOUNCE event.
void operator_tell(Session *session, const char *format, ...) PRINTF_LIKE(2);

// Starts the command's log line. If that log level is off, it returns a scratch buffer.
Buffer *operator_log(const Call *call);

// Logs the command too. `key` is NULL unless it is new, as the server keeps only a hash of it.
void operator_reply_with_player(Call *call, Player *player, const Key *key);
