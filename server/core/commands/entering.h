// Taking a free seat, which NEW and JOIN both do.
#pragma once

#include "server/core/protocol/call.h"

// All that can fail comes first: the token, and a guest name if the session has none.
bool entering_prepare(Call *call, Token *token);

// Leaves the previous game, takes the seat, replies, and starts the game if it is now ready.
void entering_take(Call *call, Game *game, int seat, const Token *token);
