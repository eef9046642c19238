#include "common/rules/board.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int rows;
    int columns;
} Direction;

static const Direction directions[DIRECTIONS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

Board *board_new(int n, int k) {
    Board *board = malloc(sizeof *board + (size_t)n * (size_t)n);
    if (!board) return NULL;
    board->n = n;
    board->k = k;
    board_clear(board);
    return board;
}

void board_clear(Board *board) {
    memset(board->cells, MARK_NONE, (size_t)board_cell_count(board));
}

static bool is_on_board(const Board *board, int row, int column) {
    return row >= 0 && row < board->n && column >= 0 && column < board->n;
}

// How many further cells hold the same mark, walking away from this one.
static int count_alike(const Board *board, int row, int column, Direction way) {
    const uint8_t mark = board->cells[row * board->n + column];
    for (int count = 0;; count++) {
        row += way.rows;
        column += way.columns;
        if (!is_on_board(board, row, column)) return count;
        if (board->cells[row * board->n + column] != mark) return count;
    }
}

Run board_win_through(const Board *board, int cell) {
    const int row = cell / board->n;
    const int column = cell % board->n;
    for (int i = 0; i < DIRECTIONS; i++) {
        const Direction way = directions[i];
        const int behind = count_alike(board, row, column, (Direction){-way.rows, -way.columns});
        const int length = behind + 1 + count_alike(board, row, column, way);
        const int step = way.rows * board->n + way.columns;
        if (length >= board->k)
            return (Run){(uint8_t)(cell - behind * step), (uint8_t)step, (uint8_t)length};
    }
    return (Run){0};
}

// By first cell and direction. A run of length 0 if it would leave the board.
static Run numbered_line(const Board *board, int number) {
    const int row = number / DIRECTIONS / board->n;
    const int column = number / DIRECTIONS % board->n;
    const Direction way = directions[number % DIRECTIONS];
    const int reach = board->k - 1;
    if (!is_on_board(board, row + reach * way.rows, column + reach * way.columns)) return (Run){0};
    return (Run){(uint8_t)(row * board->n + column), (uint8_t)(way.rows * board->n + way.columns),
                 (uint8_t)board->k};
}

int board_lines(const Board *board, Run lines[MAX_LINES]) {
    int count = 0;
    for (int number = 0; number < board_cell_count(board) * DIRECTIONS; number++) {
        lines[count] = numbered_line(board, number);
        count += lines[count].length > 0;
    }
    return count;
}

int board_open_line(const Board *board, int from) {
    for (int number = from; number < board_cell_count(board) * DIRECTIONS; number++) {
        const Run line = numbered_line(board, number);
        unsigned marks = 0;
        for (int i = 0; i < line.length; i++)
            marks |= board->cells[run_cell(line, i)];
        if (line.length > 0 && marks != (MARK_X | MARK_O)) return number;
    }
    return NO_LINE;
}
