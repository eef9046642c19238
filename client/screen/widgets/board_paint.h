// The board, as large as its area allows, with its coordinates.
#pragma once

#include "client/model/game_state.h"
#include "client/screen/widgets/paint.h"

// The smallest size of a board. A compact board has no lines between its cells.
int board_least_lines(Rules rules, bool is_compact);
int board_least_columns(Rules rules, bool is_compact);

// Centres the grid in the area, leaving room for the coordinates, and returns its place.
Area board_place(Area area, Rules rules);

// `cursor` and `hint` are cells, or NO_CELL.
void board_paint(Area grid, const GameState *game, int cursor, int hint);

void board_paint_large_mark(Area cell, Mark mark, attr_t style);

// Paints three characters in the middle of a cell.
void board_paint_sign(Area grid, Rules rules, int cell, const char *sign);

Area board_cell_area(Area grid, Rules rules, int cell); // its inside
// The cell at that place on the screen, or NO_CELL.
int board_cell_at(Area grid, Rules rules, int y, int x);

// ultimate_paint.c: ultimate's board. Its smallest size leaves room for the panel in a terminal of
// 80 by 24.
enum { ULTIMATE_LINES = 13, ULTIMATE_COLUMNS = 31 }; // of its grid, without the coordinates

// The small board to which a move there would send the opponent, or ANY_BOARD.
int ultimate_sends_to(const GameState *game, int cell);
// Paints over the cells of each closed small board.
void ultimate_paint_winners(Area grid, const GameState *game, int cursor);
// Says where the next move must be, and where the one at the cursor would send the opponent.
void ultimate_describe_turn(Buffer *out, const GameState *game, int cursor);

#define ULTIMATE_LEGEND \
    "The heavy frame shows where to play, and \"next\" where the cursor's cell would send them."
