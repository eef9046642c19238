// Ultimate tic-tac-toe: nine small boards, numbered row by row like cells. A move's place within
// its small board sends the opponent to the small board in that place.
#pragma once

#include "common/rules/position_status.h"

enum { SMALL_BOARDS = 9, ANY_BOARD = -1 };

// A letter for each small board: X or O if it is won, D if it is full with no line, or else B.
typedef struct {
    char letters[SMALL_BOARDS + 1];
} SmallBoards;

SmallBoards ultimate_small_boards(const Board *board);
unsigned small_boards_with(const SmallBoards *all, char letter); // one bit for each

static inline int small_board_of(int cell) {
    return cell / 27 * 3 + cell % 9 / 3;
}

static inline int place_in_small_board(int cell) {
    return cell / 9 % 3 * 3 + cell % 3;
}

static inline int cell_in_small_board(int small_board, int place) {
    return (small_board / 3 * 3 + place / 3) * 9 + small_board % 3 * 3 + place % 3;
}

// The small board in which the side to move must play, or ANY_BOARD.
int ultimate_target(const Board *board);
// The same for the opponent, if the side to move played on that free cell.
int ultimate_target_after(const Board *board, int cell, Mark mover);
// "the top left board (rows 0-2, columns 0-2)", or "any open board".
void ultimate_describe_target(Buffer *out, int target);
const char *small_board_name(int small_board); // "top left"

// These are for the tables of board.c and position_status.c. A PlayState's line is of small boards,
// each given as the cell that has its row and column.
bool ultimate_allows(const Board *board, int cell);
PlayState ultimate_play_state(const Board *board, int last_cell, int mark_count);
bool ultimate_status_of(const Board *board, PositionStatus *judged, Problem *problem);
