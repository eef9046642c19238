#include "tests/support/naive.h"

#include <string.h>

#include "common/util/random.h"

Naive naive_empty(int n, int k) {
    Naive board = {n, k, ""};
    memset(board.cells, 'B', (size_t)n * (size_t)n);
    return board;
}

int naive_count(const Naive *board, char mark) {
    int count = 0;
    for (const char *cell = board->cells; *cell; cell++)
        count += *cell == mark;
    return count;
}

char naive_mover(const Naive *board) {
    return naive_count(board, 'X') > naive_count(board, 'O') ? 'O' : 'X';
}

Naive naive_after(Naive board, int cell) {
    board.cells[cell] = naive_mover(&board);
    return board;
}

static bool runs(const Naive *board, char mark, int row, int column, int down, int right) {
    for (int i = 0; i < board->k; i++, row += down, column += right)
        if (row >= board->n || column < 0 || column >= board->n ||
            board->cells[row * board->n + column] != mark)
            return false;
    return true;
}

bool naive_has_line(const Naive *board, char mark) {
    for (int row = 0; row < board->n; row++)
        for (int column = 0; column < board->n; column++)
            if (runs(board, mark, row, column, 0, 1) || runs(board, mark, row, column, 1, 0) ||
                runs(board, mark, row, column, 1, 1) || runs(board, mark, row, column, 1, -1))
                return true;
    return false;
}

bool naive_could_win(Naive board, char mark) {
    for (char *cell = board.cells; *cell; cell++)
        if (*cell == 'B') *cell = mark;
    return naive_has_line(&board, mark);
}

bool naive_is_over(const Naive *board) {
    return naive_has_line(board, 'X') || naive_has_line(board, 'O') || !strchr(board->cells, 'B');
}

Naive naive_random(uint64_t *random_state, int n, int k, int free_cells) {
    Naive board = naive_empty(n, k);
    for (int failures = 0; naive_count(&board, 'B') > free_cells;) {
        const int cell = random_below(random_state, n * n);
        if (board.cells[cell] != 'B') continue;
        const Naive next = naive_after(board, cell);
        if (!naive_is_over(&next))
            board = next;
        else if (++failures % 64 == 0)
            board = naive_empty(n, k);
    }
    return board;
}

static int negamax(Naive *board, char mover, int free_cells, int at_least, int at_most) {
    const char other = mover == 'X' ? 'O' : 'X';
    if (naive_has_line(board, other)) return -(1 + free_cells);
    if (free_cells == 0) return 0;
    for (char *cell = board->cells; *cell && at_least < at_most; cell++) {
        if (*cell != 'B') continue;
        *cell = mover;
        const int score = -negamax(board, other, free_cells - 1, -at_most, -at_least);
        *cell = 'B';
        if (score > at_least) at_least = score;
    }
    return at_least;
}

int naive_minimax(const Naive *board) {
    Naive copy = *board;
    const int free_cells = naive_count(board, 'B');
    return negamax(&copy, naive_mover(board), free_cells, -free_cells - 1, free_cells + 1);
}
