// The computer as a player: it starts a search when it owes a move, and plays the result.
#pragma once

#include "server/core/game/game.h"

// When computer_act next has something to do, or NEVER.
int64_t computer_deadline_ms(const Game *game);
void computer_act(Game *game);

// At the end of a tick: cancels a search that nobody waits for any more.
void computer_drop_stale_job(Game *game);
