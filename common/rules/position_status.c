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

static Lines lines_within(const Board *board, Bits cells) {
    const int steps[DIRECTIONS] = {1, board->rules.n, board->rules.n + 1, board->rules.n + 2};
    Lines found = {.shared = cells};
    for (const int *step = steps; step < steps + DIRECTIONS; step++) {
        Bits firsts = cells;
        for (int length = 1; length < board->rules.k && bits_any(firsts); length++)
            firsts = bits_and(cells, bits_shifted_down(firsts, *step));
        int first = 0;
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
    Bits cells[MARK_O + 1] = {{0}};
    int counts[MARK_O + 1] = {0};
    const uint8_t *mark = board->cells;
    for (int row = 0; row < board->rules.n; row++) {
        for (int column = 0; column < board->rules.n; column++, mark++) {
            cells[*mark] = bits_or(cells[*mark], bits_of(row * (board->rules.n + 1) + column));
            counts[*mark]++;
        }
    }
    const Lines x_wins = lines_within(board, cells[MARK_X]);
    const Lines o_wins = lines_within(board, cells[MARK_O]);
    if (x_wins.exists && o_wins.exists)
        return FAIL(problem, "Both X and O have %d in a row, which no game allows.",
                    board->rules.k);
    const Mark winner = x_wins.exists ? MARK_X : o_wins.exists ? MARK_O : MARK_NONE;
    const Lines *wins = x_wins.exists ? &x_wins : &o_wins;
    const int x_lead = counts[MARK_X] - counts[MARK_O];

    *judged = (PositionStatus){.x_count = counts[MARK_X],
                               .o_count = counts[MARK_O],
                               .reachability = reachability_of(x_lead, winner, wins)};
    PlayState *play_state = &judged->play_state;
    *play_state = board_play_state(board, winner == MARK_NONE ? NO_CELL : wins->some_cell,
                                   counts[MARK_X] + counts[MARK_O]);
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
