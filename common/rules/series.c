#include "common/rules/series.h"

#include <string.h>

void series_set_opening(Series *series, const Moves *opening) {
    memcpy(series->moves.cells, opening->cells, opening->count);
    series->opening_length = opening->count;
}

Moves series_opening(const Series *series) {
    Moves opening = series->moves;
    opening.count = series->opening_length;
    return opening;
}

void series_begin(Series *series, Board *board, int x_seat) {
    series->x_seat = (uint8_t)(1 - x_seat);
    series_next_round(series, board);
}

void series_next_round(Series *series, Board *board) {
    series->phase = PHASE_PLAYING;
    series->status = STATUS_NEW;
    series->reason = REASON_NONE;
    series->round++;
    series->x_seat = (uint8_t)(1 - series->x_seat);
    series->open_line = 0;
    series->winning_line = (Run){0};
    series->moves.count = 0;
    board_clear(board);
    while (series->moves.count < series->opening_length)
        series_play(series, board, series->moves.cells[series->moves.count]);
}

void series_play(Series *series, Board *board, int cell) {
    const Mark mark = series_turn(series);
    board->cells[cell] = (uint8_t)mark;
    series->moves.cells[series->moves.count++] = (uint8_t)cell;
    series->status = STATUS_IN_PROGRESS;
    series->winning_line = board_win_through(board, cell);
    if (series->winning_line.length > 0)
        series_end_round(series, status_win_for(mark), REASON_LINE);
    else if (series->moves.count == board_cell_count(board))
        series_end_round(series, STATUS_DRAW, REASON_FULL);
    else if (series->open_line != NO_LINE)
        series->open_line = (int16_t)board_open_line(board, series->open_line);
}

void series_take_back(Series *series, Board *board) {
    board->cells[series->moves.cells[--series->moves.count]] = MARK_NONE;
    series->status = series->moves.count == 0 ? STATUS_NEW : STATUS_IN_PROGRESS;
    series->open_line = (int16_t)board_open_line(board, 0);
}

void series_end_round(Series *series, Status result, Reason reason) {
    series->phase = PHASE_OVER;
    series->status = result;
    series->reason = reason;
    if (result == STATUS_DRAW)
        series->draws++;
    else
        series->wins[series_seat_of(series, result == STATUS_X_WIN ? MARK_X : MARK_O)]++;
}

bool series_replay(Series *series, Board *board, const Moves *moves) {
    for (int i = 0; i < moves->count; i++) {
        const int cell = moves->cells[i];
        if (series->phase != PHASE_PLAYING || cell >= board_cell_count(board)) return false;
        if (board->cells[cell] != MARK_NONE) return false;
        series_play(series, board, cell);
    }
    return true;
}

void series_redraw(const Series *series, Board *board) {
    board_clear(board);
    for (int i = 0; i < series->moves.count; i++)
        board->cells[series->moves.cells[i]] = i % 2 == 0 ? MARK_X : MARK_O;
}

Standing series_standing(const Series *series) {
    return (Standing){
        .status = series->status,
        .turn = series_turn(series),
        .line = series->winning_line,
        .is_dead = series->open_line == NO_LINE && series->reason != REASON_FULL,
    };
}
