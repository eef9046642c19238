// The protocol's groups of fields: position, score and snapshot.
#pragma once

#include "server/core/game/game.h"

void encode_standing(Buffer *out, const Board *board, Standing standing);
void encode_position(Buffer *out, const Game *game);
void encode_move(Buffer *out, const Game *game); // the latest one, and the position
void encode_score(Buffer *out, const Game *game);
void encode_terms(Buffer *out, const Game *game); // game, n, k and clock

// Of the viewer's game.
void encode_snapshot(Buffer *out, const Session *viewer);
