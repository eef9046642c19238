// Whom an operator's command is about: a player, a connection or an address.
#pragma once

#include "server/core/protocol/call.h"

// Exactly one is set.
typedef struct {
    Player *player;
    Session *session;
    AddressGroup group;
} Target;

// What to do with a target. `rest` is what followed it on the line.
typedef void TargetAction(Call *call, Target *target, const char *rest);

// Both call `action`, at once or after a player has been read from the store. The first reads the
// target from the arguments. The second looks up a member, and passes an empty Target if none.
void call_with_target(Call *call, TargetAction *action);
void call_with_member(Call *call, const char *roster_id, const char *rest, TargetAction *action);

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
