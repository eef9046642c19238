// Taking a free seat, which NEW and JOIN both do.
#pragma once

#include "server/core/protocol/call.h"

// All that can fail comes first: the token, a guest name, and a rating if the game is rated.
bool seating_prepare(Call *call, const Settings *settings, Token *token);

// Leaves the previous game, takes the seat, replies, and starts the game if it is now ready.
void seating_take(Call *call, Game *game, int seat, const Token *token);
