#include "common/rules/series.h"

#include "common/util/random.h"
#include "common/util/scan.h"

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
    board->cells[cell] = (uint8_t)series_turn(series);
    board->last_cell = cell;
    series->moves.cells[series->moves.count++] = (uint8_t)cell;
    const PlayState play_state = board_play_state(board, cell, series->moves.count);
    series->status = play_state.status;
    series->winning_line = play_state.line;
    if (status_is_final(play_state.status))
        series_end_round(series, play_state.status,
                         play_state.line.length > 0         ? REASON_LINE
                         : play_state.status == STATUS_DRAW ? REASON_FULL
                                                            : REASON_MORE_BOARDS);
    else if (series->open_line != NO_LINE)
        series->open_line = (int16_t)board_open_line(board, series->open_line);
}

void series_take_back(Series *series, Board *board) {
    board->cells[series->moves.cells[--series->moves.count]] = MARK_NONE;
    board->last_cell =
        series->moves.count == 0 ? NO_CELL : series->moves.cells[series->moves.count - 1];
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
        if (series->phase != PHASE_PLAYING ||
            board_check_move(board, cell / board->rules.n, cell % board->rules.n) != MOVE_LEGAL)
            return false;
        series_play(series, board, cell);
    }
    return true;
}

void series_redraw(const Series *series, Board *board) {
    board_clear(board);
    for (int i = 0; i < series->moves.count; i++) {
        board->last_cell = series->moves.cells[i];
        board->cells[board->last_cell] = (uint8_t)mover_at(i);
    }
}

PlayState series_play_state(const Series *series) {
    return (PlayState){
        .status = series->status,
        .turn = series_turn(series),
        .line = series->winning_line,
        .is_dead = series->open_line == NO_LINE && series->reason != REASON_FULL,
    };
}

uint64_t moves_mix(const Moves *moves, uint64_t seed) {
    uint64_t mixed = random_next(&seed);
    for (int i = 0; i < moves->count; i++)
        mixed = random_mix(mixed + moves->cells[i] + 1);
    return mixed;
}

static bool play_out(const Moves *moves, Rules rules, const char *of, Status *status,
                     Problem *problem) {
    Board board = board_empty(rules);
    Series series = {0};
    series_begin(&series, &board, 0);
    const bool is_legal = series_replay(&series, &board, moves);
    const int count = series.moves.count;
    if (series.phase != PHASE_PLAYING && (!status || count < moves->count))
        return FAIL(problem, "Move %d%s ends the round. Stop %s it.", count, of,
                    status ? "after" : "before");
    if (status) *status = series.status;
    return is_legal || FAIL(problem, "Move %d%s is onto a taken cell%s.", count + 1, of,
                            variant_of(rules)->block_size ? ", or in the wrong small board" : "");
}

bool opening_check(const Moves *opening, Rules rules, Problem *problem) {
    return play_out(opening, rules, " of the opening", NULL, problem);
}

bool moves_scan(const char *text, int n, const char *of, Moves *moves, Problem *problem) {
    static const char between[] = " \t\r\n;,()";
    for (*moves = (Moves){0}; *(text += strspn(text, between)); moves->count++) {
        const int number = moves->count + 1;
        int row = 0;
        int column = 0;
        if (!scan_integer(&text, &row) || !scan_literal(&text, ",") ||
            !scan_integer(&text, &column))
            return FAIL(problem, "Move %d%s is not row,column. Try \"1,1 0,0\".", number, of);
        if (row < 0 || row >= n || column < 0 || column >= n || number > n * n)
            return FAIL(problem, "Move %d%s is off the board.", number, of);
        moves->cells[moves->count] = (uint8_t)(row * n + column);
    }
    return true;
}

bool moves_read(const char *text, Rules rules, Moves *moves, Status *status, Problem *problem) {
    return moves_scan(text, rules.n, "", moves, problem) &&
           play_out(moves, rules, "", status, problem);
}

bool opening_read(const char *text, Rules rules, Moves *opening, Problem *problem) {
    return moves_scan(text, rules.n, " of the opening", opening, problem) &&
           opening_check(opening, rules, problem);
}
