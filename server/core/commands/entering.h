// Taking a free seat, which NEW and JOIN both do.
#pragma once

#include "server/core/protocol/call.h"

// All that can fail comes first: the token, and a guest name if the session has none.
bool seats_prepare(const Call *call, Token *token);

// Leaves the previous game, takes the seat, replies, and starts the game if it is now ready.
void seats_take(const Call *call, Game *game, int player, const Token *token);
