// Ultimate's board. Its smallest size leaves room for the panel in a terminal of 80 by 24.
#pragma once

#include "client/model/game_state.h"
#include "client/screen/widgets/paint.h"

enum { ULTIMATE_LINES = 13, ULTIMATE_COLUMNS = 31 }; // of its grid, without the coordinates

Area ultimate_cell_area(Area grid, int cell);
// Paints the coordinates, and marks on the grid's lines where this move and the next must be.
void ultimate_paint_frames(Area grid, const GameState *game, int cursor);
// Paints over the cells of each closed small board.
void ultimate_paint_winners(Area grid, const GameState *game, int cursor);
// Says where the next move must be, and where the one at the cursor would send the opponent.
void ultimate_describe_turn(Buffer *out, const GameState *game, int cursor);

#define ULTIMATE_LEGEND \
    "The heavy frame shows where to play, and \"next\" where the cursor's cell would send them."
