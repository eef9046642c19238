// The computer as a player: it starts a search when it owes a move, and plays the result.
#pragma once

#include "server/core/world.h"

// For a game that awaits the computer, and is touched.
void computer_act(Core *core, Game *game);
