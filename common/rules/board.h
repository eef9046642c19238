// A board of marks, and the two judgements that every part of ttt shares: which moves are legal
// (board_check_move), and how a round stands (board_play_state).
#pragma once

#include "common/rules/rules.h"

typedef enum { MARK_NONE, MARK_X, MARK_O } Mark;

// Who moves after so many moves.
static inline Mark mover_at(int ply) {
    return ply % 2 == 0 ? MARK_X : MARK_O;
}

typedef enum ONE_BYTE {
    STATUS_NEW,
    STATUS_IN_PROGRESS,
    STATUS_X_WIN,
    STATUS_O_WIN,
    STATUS_DRAW
} Status;

enum { NO_CELL = -1, DIRECTIONS = 4, MAX_LINES = MAX_CELLS * DIRECTIONS, NO_LINE = -1 };

static_assert(MAX_CELLS <= UINT8_MAX, "cells, and counts of them, are kept in bytes");

// Cells are numbered row by row from 0, and each holds a Mark.
typedef struct {
    Rules rules;
    int last_cell; // of the latest move, or NO_CELL. In a variant, the legal moves may depend on it
    uint8_t cells[MAX_CELLS];
} Board;

// Adjacent cells in one direction: first, first + step, and so on.
typedef struct {
    uint8_t first;
    uint8_t step;
    uint8_t length;
} Run;

// Where play stands on a board.
typedef struct {
    Status status;
    Mark turn;    // MARK_NONE once the status is final
    Run line;     // the cells of the line that ended the round, if one did
    bool is_dead; // cells are free, but every line holds both marks
} PlayState;

typedef enum { MOVE_LEGAL, MOVE_OFF_BOARD, MOVE_TAKEN, MOVE_WRONG_BOARD } MoveCheck;

static inline PlayState play_state_running(int mark_count) {
    return (PlayState){.status = mark_count == 0 ? STATUS_NEW : STATUS_IN_PROGRESS,
                       .turn = mover_at(mark_count)};
}

static inline Board board_empty(Rules rules) {
    return (Board){.rules = rules, .last_cell = NO_CELL};
}

// These touch only the cells in use, since a server's game has no room for the others.
void board_clear(Board *board);
Board board_copy(const Board *board);

// Gives a board that was read from a string the variant's rules, and its latest move as "r,c". That
// may be NULL.
bool board_set_variant(Board *board, Variant variant, const char *last, Problem *problem);

static inline int board_cell_count(const Board *board) {
    return rules_cell_count(board->rules);
}

static inline int run_cell(Run run, int index) {
    return run.first + index * run.step;
}

// Whether the side to move may play there, in a round that is still running.
MoveCheck board_check_move(const Board *board, int row, int column);

// Lists the cells that board_check_move allows, in ascending order, and returns their number.
int board_legal_cells(const Board *board, uint8_t cells[MAX_CELLS]);

// How a round stands after its latest move, which was on `last_cell` and brought the marks on the
// board to `mark_count`. It looks only at the lines through that cell, or at none for NO_CELL.
// So it cannot tell whether the board is dead: board_open_line does that.
PlayState board_play_state(const Board *board, int last_cell, int mark_count);

// A line is any k adjacent cells. Lists them all, and returns how many there are.
int board_lines(const Board *board, Run lines[MAX_LINES]);

// Lines are numbered from 0. Returns the first one, from number `from` on, that does not hold both
// marks. Returns NO_LINE if there is none.
int board_open_line(const Board *board, int from);

static inline Mark mark_opponent(Mark mark) {
    return mark == MARK_X ? MARK_O : MARK_X;
}

static inline Status status_win_for(Mark mark) {
    return mark == MARK_X ? STATUS_X_WIN : STATUS_O_WIN;
}

static inline bool status_is_final(Status status) {
    return status != STATUS_NEW && status != STATUS_IN_PROGRESS;
}

typedef struct {
    char text[sizeof "0,0"];
} CellText;

static inline CellText cell_text(int cell, Rules rules) {
    return (CellText){{(char)('0' + cell / rules.n), ',', (char)('0' + cell % rules.n)}};
}
