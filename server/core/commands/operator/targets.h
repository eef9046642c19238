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

// Reads the target off the arguments, and acts: at once, or when a player has been read from the
// store. With a `roster_id` that member is the target, and the action gets none if there is none.
void call_with_target(Call *call, TargetAction *action);
void call_with_member(Call *call, const char *roster_id, const char *rest, TargetAction *action);

// Walks the target's open connections, apart from the operator's. Pass NULL to start.
Session *target_next_session(const Call *call, const Target *target, const Session *previous);
// As `player`, `connection` or `address`.
void encode_target(Buffer *out, const Target *target);

// Starts the log's line for the command, or gives a buffer that is thrown away.
Buffer *operator_log(const Call *call);
