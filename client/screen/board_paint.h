// The board, as large as its area allows, with its coordinates.
#pragma once

#include "client/model/game_state.h"
#include "client/screen/paint.h"

// What it needs at its smallest.
static inline int board_least_lines(int n) {
    return 2 * n + 2;
}

static inline int board_least_columns(int n) {
    return 4 * n + 3;
}

// Where the grid goes within an area: centred, less the coordinates.
Area board_place(Area area, int n);

// `cursor` and `hint` are cells, or NO_CELL.
void board_paint(Area grid, const GameState *game, int cursor, int hint);

// The cell at that place on the screen, or NO_CELL.
int board_cell_at(Area grid, int n, int y, int x);
