#include "common/rules/phrases.h"
#include "common/rules/ultimate.h"

static void add_small_board_tally(Buffer *out, const Board *board, const char *winner) {
    const SmallBoards all = ultimate_small_boards(board);
    const int x_count = __builtin_popcount(small_boards_with(&all, 'X'));
    const int o_count = __builtin_popcount(small_boards_with(&all, 'O'));
    buffer_printf(out, "%s has more small boards, %d to %d. ", winner,
                  (int)larger(x_count, o_count), (int)smaller(x_count, o_count));
}

void phrase_result(Buffer *out, const Board *board, Status result, Reason reason, Fault fault,
                   const char *x_name, const char *o_name) {
    static const char *const giving_up[FAULT_COUNT] = {
        "resigned", "could not be started", "crashed", "was too slow", "made no legal move"};
    if (result == STATUS_DRAW) {
        buffer_add_text(out,
                        reason == REASON_AGREED ? "It's a draw, by agreement." : "It's a draw!");
        return;
    }
    const char *winner = result == STATUS_X_WIN ? x_name : o_name;
    const char *loser = result == STATUS_X_WIN ? o_name : x_name;
    if (reason == REASON_RESIGN) buffer_printf(out, "%s %s. ", loser, giving_up[fault]);
    if (reason == REASON_MORE_BOARDS && variant_of(board->rules)->block_size)
        add_small_board_tally(out, board, winner);
    if (reason == REASON_TIME) buffer_printf(out, "%s ran out of time. ", loser);
    if (reason == REASON_ABANDONED) buffer_printf(out, "%s did not come back. ", loser);
    if (strcmp(winner, loser) == 0)
        buffer_printf(out, "%s (%c) wins!", winner, result == STATUS_X_WIN ? 'X' : 'O');
    else
        buffer_printf(out, "%s wins!", winner);
}

void phrase_score(Buffer *out, const char *const names[SEATS], const uint32_t wins[SEATS],
                  uint32_t draws) {
    buffer_printf(out, "%s %u, %s %u, draws %u", names[0], wins[0], names[1], wins[1], draws);
}

Duration phrase_duration(int64_t seconds) {
    static const struct {
        const char *name;
        int64_t size_s;
        int64_t below_s;
    } units[] = {
        {"second", 1, 600}, {"minute", 60, 7200}, {"hour", 3600, 172800}, {"day", 86400, 0}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) &&
           (seconds >= units[unit].below_s || (unit == 0 && seconds > 0 && seconds % 60 == 0)))
        unit++;
    const long long count = (seconds + units[unit].size_s / 2) / units[unit].size_s;
    Duration duration;
    snprintf(duration.text, sizeof duration.text, "%lld %s%s", count, units[unit].name,
             count == 1 ? "" : "s");
    return duration;
}

// A search may find a long win before a shorter one, except for the shortest and on 3x3.
static int exact_moves(Outcome outcome, Rules rules) {
    return outcome.plies <= 4 || rules.n == MIN_SIZE ? (outcome.plies + 1) / 2 : 0;
}

void phrase_outcome(Buffer *out, Outcome outcome, Mark mover, Rules rules) {
    if (value_is_win(outcome.value))
        buffer_printf(out, "%s in %s%d", outcome.value == value_win_for(mover) ? "wins" : "lost",
                      exact_moves(outcome, rules) ? "" : "at most ", (outcome.plies + 1) / 2);
    else if (outcome.value == VALUE_DRAW)
        buffer_add_text(out, "holds the draw");
    else
        buffer_printf(out, "an estimated chance of %d%%", chance_for(mover, outcome.chance));
}

OutcomeSign phrase_outcome_sign(Outcome outcome, Mark mover, Rules rules) {
    OutcomeSign sign = {"="};
    if (value_is_win(outcome.value))
        snprintf(sign.text, sizeof sign.text, "%c%.0u",
                 outcome.value == value_win_for(mover) ? 'W' : 'L',
                 (unsigned)exact_moves(outcome, rules) % 100);
    if (outcome.value == VALUE_UNKNOWN)
        snprintf(sign.text, sizeof sign.text, "%u%%",
                 (unsigned)chance_for(mover, outcome.chance) % 100);
    return sign;
}
