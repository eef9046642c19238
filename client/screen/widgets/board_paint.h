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

// The cell at that place on the screen, or NO_CELL.
int board_cell_at(Area grid, Rules rules, int y, int x);
