// Events: who hears what after a game has changed. Each is followed by its guidance for people.
#pragma once

#include "server/core/world.h"

void announce_start(Core *core, const Game *game);

// The latest move, and the end of the round if it made one.
void announce_move(Core *core, const Game *game, const Session *mover);
void announce_end(Core *core, const Game *game);
void announce_offer(Core *core, const Game *game);
void announce_declined(Core *core, const Game *game, int player);
void announce_away(Core *core, const Game *game, int player);
void announce_back(Core *core, const Game *game, int player);
void announce_say(Core *core, const Session *speaker, int player, const char *text);
void announce_left(Core *core, const Game *game, int player);
