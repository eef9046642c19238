// A second implementation of the rules, and a plain minimax. Both are written to be obvious, and
// share nothing with the product. A board is a string of X, O and B.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int n;
    int k;
    char cells[82];
} Naive;

Naive naive_empty(int n, int k);
int naive_count(const Naive *board, char mark);
char naive_mover(const Naive *board);
Naive naive_after(Naive board, int cell);
bool naive_has_line(const Naive *board, char mark);

// Whether the mark would have a line if it got every free cell.
bool naive_could_win(Naive board, char mark);
bool naive_is_over(const Naive *board);

// Random moves that leave so many cells free, and the game still going.
Naive naive_random(uint64_t *random_state, int n, int k, int free_cells);

// For the side to move: 0 for a draw, else 1 more than the cells left free at the end, negated for
// a loss. So a quicker win scores higher.
int naive_minimax(const Naive *board);
