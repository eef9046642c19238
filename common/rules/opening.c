#include "common/rules/opening.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/scan.h"

bool opening_check(const Moves *opening, int n, int k, Problem *problem) {
    Board *board = board_new(n, k);
    if (!board) return FAIL(problem, "Out of memory. Try again shortly.");
    Series series = {0};
    series_begin(&series, board, 0);
    const bool is_legal = series_replay(&series, board, opening);
    free(board);
    const int count = series.moves.count;
    if (series.phase != PHASE_PLAYING)
        return FAIL(problem, "Move %d of the opening ends the round. Stop before it.", count);
    return is_legal || FAIL(problem, "Move %d of the opening is onto a taken cell.", count + 1);
}

bool opening_read(const char *text, int n, int k, Moves *opening, Problem *problem) {
    static const char between[] = " \t;,()";
    for (*opening = (Moves){0}; *(text += strspn(text, between)); opening->count++) {
        const int number = opening->count + 1;
        int row = 0;
        int column = 0;
        if (!scan_integer(&text, &row) || !scan_literal(&text, ",") ||
            !scan_integer(&text, &column))
            return FAIL(problem, "Move %d of the opening is not row,column. Try \"1,1 0,0\".",
                        number);
        if (row < 0 || row >= n || column < 0 || column >= n || number > n * n)
            return FAIL(problem, "Move %d of the opening is off the board.", number);
        opening->cells[opening->count] = (uint8_t)(row * n + column);
    }
    return opening_check(opening, n, k, problem);
}
