// The round that the benchmark plays over and over: a draw that fills the board, so every move is
// checked for a win and every size is played to its end.
#pragma once

#include "common/rules/series.h"
#include "common/util/random.h"

static inline Moves drawn_round(Board *board) {
    uint64_t random_state = 0;
    Series series = {0};
    while (series.status != STATUS_DRAW) {
        series_begin(&series, board, 0);
        while (series.phase == PHASE_PLAYING) {
            const int cell = random_below(&random_state, board_cell_count(board));
            if (board->cells[cell] == MARK_NONE) series_play(&series, board, cell);
        }
    }
    return series.moves;
}
