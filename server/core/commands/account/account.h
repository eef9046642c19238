// What the operator's REKEY and FORGET share with a player's own.
#pragma once

#include "server/core/protocol/call.h"

// Logs all of their connections out, and takes their seats from all but the caller's.
void account_set_key(const Call *call, Player *player, const Token *key);

// Replies. The player must have left every game.
void account_forget(Call *call, Player *player);
