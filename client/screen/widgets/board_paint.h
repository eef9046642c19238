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

// Paints on each free cell the outcome of playing there, and highlights `best`.
void board_paint_outcomes(Area grid, const Board *board, const Outcome *outcomes, Mark mover,
                          int best);
// The cell at that place on the screen, or NO_CELL.
int board_cell_at(Area grid, Rules rules, int y, int x);
