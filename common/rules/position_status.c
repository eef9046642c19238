// All lines are looked at together, on sets of cells. Each row is followed by a gap that no set
// holds, so a step in any direction is a shift, and no line can wrap round the board's edge.
#include "common/rules/position_status.h"

#include "common/rules/bits.h"
#include "common/rules/ultimate.h"

// The lines that lie wholly in a set of cells.
typedef struct {
    bool exists;
    Bits shared; // the cells that are on all of them
    int some_cell;
} Lines;

static Lines lines_within(const Board *board, Bits cells, int count) {
    if (count < board->rules.k) return (Lines){0};
    const int steps[DIRECTIONS] = {1, board->rules.n, board->rules.n + 1, board->rules.n + 2};
    Lines found = {.shared = cells};
    for (const int *step = steps; step < steps + DIRECTIONS; step++) {
        Bits firsts = cells;
        for (int length = 1; length < board->rules.k && bits_any(firsts); length++)
            firsts = bits_and(cells, bits_shifted_down(firsts, *step));
        BITS_FOREACH (first, firsts) {
            Bits line = {0};
            for (int i = 0; i < board->rules.k; i++)
                line = bits_or(line, bits_of(first + i * *step));
            found =
                (Lines){true, bits_and(found.shared, line), first - first / (board->rules.n + 1)};
            if (!bits_any(found.shared)) return found; // more lines would change nothing
        }
    }
    return found;
}

static Reachability reachability_of(int x_lead, Mark winner, const Lines *wins) {
    if (x_lead != 0 && x_lead != 1) return UNREACHABLE_COUNTS;
    // One move made the win, so it came last, and its cell lies on all of the winner's lines.
    const Mark moved_last = x_lead == 1 ? MARK_X : MARK_O;
    return winner == MARK_NONE || (winner == moved_last && bits_any(wins->shared))
               ? REACHABLE
               : UNREACHABLE_PLAYED_ON;
}

bool position_status_of(const Board *board, PositionStatus *judged, Problem *problem) {
    if (board->rules.variant == VARIANT_ULTIMATE) return ultimate_status_of(board, judged, problem);
    // One sum gathers both marks of a row: X's in its lower half, and O's in its upper half.
    static const uint32_t weights[] = {[MARK_X] = 1, [MARK_O] = 1 << 16};
    const int n = board->rules.n;
    Bits x_cells = {0};
    Bits o_cells = {0};
    uint32_t counts = 0;
    for (const uint8_t *mark = board->cells + board_cell_count(board); mark > board->cells;) {
        uint32_t row = 0;
        for (int i = 0; i < n; i++) {
            row = 2 * row + weights[*--mark];
            counts += weights[*mark];
        }
        x_cells = bits_or(bits_shifted_up(x_cells, n + 1), (Bits){row & UINT16_MAX, 0});
        o_cells = bits_or(bits_shifted_up(o_cells, n + 1), (Bits){row >> 16, 0});
    }
    const int x_count = (int)(counts & UINT16_MAX);
    const int o_count = (int)(counts >> 16);
    const Lines x_wins = lines_within(board, x_cells, x_count);
    const Lines o_wins = lines_within(board, o_cells, o_count);
    if (x_wins.exists && o_wins.exists)
        return FAIL(problem, "Both X and O have %d in a row, which no game allows.",
                    board->rules.k);
    const Mark winner = x_wins.exists ? MARK_X : o_wins.exists ? MARK_O : MARK_NONE;
    const Lines *wins = x_wins.exists ? &x_wins : &o_wins;
    const int x_lead = x_count - o_count;

    *judged = (PositionStatus){.x_count = x_count,
                               .o_count = o_count,
                               .reachability = reachability_of(x_lead, winner, wins)};
    PlayState *play_state = &judged->play_state;
    *play_state =
        board_play_state(board, winner == MARK_NONE ? NO_CELL : wins->some_cell, x_count + o_count);
    if (!status_is_final(play_state->status)) {
        // The counts may be impossible in a real game, so their parity does not give the turn.
        play_state->turn = x_lead > 0 ? MARK_O : MARK_X;
        play_state->is_dead = board_open_line(board, 0) == NO_LINE;
    }
    return true;
}

const char *reachability_explained(Reachability reachability) {
    return reachability == UNREACHABLE_COUNTS ? "X must have as many marks as O, or one more"
                                              : "play went on after a win";
}
