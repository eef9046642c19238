// The changes that make up a round. They announce nothing, so a command can reply in between.
#pragma once

#include "server/core/world.h"

// The first round, with its toss, or the next.
void round_start(Core *core, Game *game);

// Starts and announces the first round if both players are there. Otherwise says what is missing.
void round_start_when_ready(Core *core, Game *game);

void round_play(Core *core, Game *game, int cell);
void round_end(Core *core, Game *game, Status result, Reason reason);
void round_forfeit(Core *core, Game *game, int loser, Reason reason);
