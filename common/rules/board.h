// An n×n board, and the rule that k marks in a row win.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/limits.h"
#include "common/util/util.h"

typedef enum { MARK_NONE, MARK_X, MARK_O } Mark;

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
    int n;
    int k;
    uint8_t cells[];
} Board;

// Adjacent cells in one direction: first, first + step, and so on.
typedef struct {
    uint8_t first;
    uint8_t step;
    uint8_t length;
} Run;

// An empty board, to be released with free(); NULL when out of memory.
Board *board_new(int n, int k);
void board_clear(Board *board);

static inline int board_cell_count(const Board *board) {
    return board->n * board->n;
}

static inline int run_cell(Run run, int index) {
    return run.first + index * run.step;
}

// The whole winning run through a marked cell, or a run of length 0. Reads only that cell's lines.
Run board_win_through(const Board *board, int cell);

// A line is any k adjacent cells. Lists them all, and returns how many there are.
int board_lines(const Board *board, Run lines[MAX_LINES]);

// Lines have numbers, from 0. The first from that one on that does not hold both marks, or NO_LINE.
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
