// The rules, by counting every 3x3 game and by comparison with a naive implementation.
#include "common/rules/board_string.h"
#include "common/rules/series.h"
#include "common/util/random.h"
#include "tests/support/naive.h"
#include "tests/support/testing.h"

enum { ARRANGEMENTS = 19683 };

typedef struct {
    bool is_met[ARRANGEMENTS];
    int results[STATUS_DRAW + 1];
} Census;

static int number_of(const Board *board) {
    int number = 0;
    for (int cell = 8; cell >= 0; cell--)
        number = 3 * number + board->cells[cell];
    return number;
}

static void play_all(Census *census, const Series *series, Board *board) {
    census->is_met[number_of(board)] = true;
    census->results[series->status] += series->phase == PHASE_OVER;
    for (int cell = 0; cell < 9 && series->phase == PHASE_PLAYING; cell++) {
        if (board->cells[cell] != MARK_NONE) continue;
        Series next = *series;
        series_play(&next, board, cell);
        play_all(census, &next, board);
        board->cells[cell] = MARK_NONE;
    }
}

TEST(all_3x3_games_and_positions_are_counted) {
    static Census census;
    Board room = board_empty((Rules){.n = 3, .k = 3}), *board = &room;
    Series series = {0};
    series_begin(&series, board, 0);
    play_all(&census, &series, board);
    assert_int_equal(census.results[STATUS_X_WIN], 131184);
    assert_int_equal(census.results[STATUS_O_WIN], 77904);
    assert_int_equal(census.results[STATUS_DRAW], 46080);

    int positions = 0;
    for (int number = 0; number < ARRANGEMENTS; number++) {
        for (int cell = 0, rest = number; cell < 9; cell++, rest /= 3)
            board->cells[cell] = (uint8_t)(rest % 3);
        PositionStatus judged;
        Problem problem;
        const bool is_reachable =
            position_status_of(board, &judged, &problem) && judged.reachability == REACHABLE;
        assert_int_equal(is_reachable, census.is_met[number]);
        positions += is_reachable;
    }
    assert_int_equal(positions, 5478);
}

static Status naive_status(const Naive *naive) {
    if (naive_has_line(naive, 'X')) return STATUS_X_WIN;
    if (naive_has_line(naive, 'O')) return STATUS_O_WIN;
    const int blanks = naive_count(naive, 'B');
    return blanks == 0                     ? STATUS_DRAW
           : blanks == naive->n * naive->n ? STATUS_NEW
                                           : STATUS_IN_PROGRESS;
}

static void assert_standing(PlayState play_state, const Naive *naive) {
    const Status status = naive_status(naive);
    REQUIRE(play_state.status == status, "%s k=%d has status %d", naive->cells, naive->k,
            play_state.status);
    assert_int_equal(play_state.is_dead, !naive_is_over(naive) && !naive_could_win(*naive, 'X') &&
                                             !naive_could_win(*naive, 'O'));
    assert_int_equal("BXO"[play_state.turn], naive_is_over(naive) ? 'B' : naive_mover(naive));

    Naive line = naive_empty(naive->n, naive->k);
    for (int i = 0; i < play_state.line.length; i++)
        line.cells[run_cell(play_state.line, i)] = naive->cells[run_cell(play_state.line, i)];
    assert_int_equal(naive_has_line(&line, 'X'), status == STATUS_X_WIN);
    assert_int_equal(naive_has_line(&line, 'O'), status == STATUS_O_WIN);
}

TEST(random_games_agree_with_the_naive_rules) {
    uint64_t random_state = 1;
    for (int game = 0; game < 1500; game++) {
        const int n = 3 + random_below(&random_state, 7);
        Naive naive = naive_empty(n, 3 + random_below(&random_state, n - 2));
        Board room = board_empty((Rules){.n = n, .k = naive.k}), *board = &room;
        Series series = {0};
        series_begin(&series, board, 0);
        while (series.phase == PHASE_PLAYING) {
            const int cell = random_below(&random_state, n * n);
            if (naive.cells[cell] != 'B') continue;
            naive = naive_after(naive, cell);
            series_play(&series, board, cell);
            assert_standing(series_play_state(&series), &naive);
        }
    }
}

// Reachable means that the counts fit, and that some last move leads here from an unfinished game.
static Reachability naive_reachability(const Naive *naive) {
    const int lead = naive_count(naive, 'X') - naive_count(naive, 'O');
    if (lead != 0 && lead != 1) return UNREACHABLE_COUNTS;
    if (!naive_has_line(naive, 'X') && !naive_has_line(naive, 'O')) return REACHABLE;
    for (int cell = 0; naive->cells[cell]; cell++) {
        Naive before = *naive;
        before.cells[cell] = 'B';
        if (naive->cells[cell] == "OX"[lead] && !naive_is_over(&before)) return REACHABLE;
    }
    return UNREACHABLE_PLAYED_ON;
}

TEST(random_arrangements_get_the_naive_verdict) {
    uint64_t random_state = 2;
    int seen[UNREACHABLE_PLAYED_ON + 1] = {0};
    for (int trial = 0; trial < 20000; trial++) {
        const int n = 4 + random_below(&random_state, 6);
        Naive naive = naive_empty(n, 3 + random_below(&random_state, n - 2));
        for (int moves = random_below(&random_state, 2 * n * n); moves > 0; moves--) {
            const int cell = random_below(&random_state, n * n);
            if (naive.cells[cell] == 'B') naive = naive_after(naive, cell);
        }
        if (trial % 8 == 0) naive.cells[random_below(&random_state, n * n)] = 'O';
        Board *board = &(Board){0};
        PositionStatus judged;
        Problem problem;
        assert_true(board_string_read(naive.cells, board, &problem));
        board->rules.k = naive.k;
        const bool has_status = !naive_has_line(&naive, 'X') || !naive_has_line(&naive, 'O');
        assert_int_equal(position_status_of(board, &judged, &problem), has_status);
        if (!has_status) continue;
        assert_standing(judged.play_state, &naive);
        assert_int_equal(judged.reachability, naive_reachability(&naive));
        seen[judged.reachability]++;
    }
    assert_true(seen[REACHABLE] > 100 && seen[UNREACHABLE_COUNTS] > 100 &&
                seen[UNREACHABLE_PLAYED_ON] > 100);
}

TEST(a_series_swaps_marks_and_scores_by_player) {
    Board room = board_empty((Rules){.n = 3, .k = 3}), *board = &room;
    const Moves x_wins = {5, {0, 3, 1, 4, 2}};
    Series series = {0};
    series_begin(&series, board, 1);
    assert_true(series_replay(&series, board, &x_wins));
    series_next_round(&series, board);
    assert_int_equal(series_mark_of(&series, 0), MARK_X);
    assert_int_equal(board->cells[0], MARK_NONE);
    series_end_round(&series, STATUS_O_WIN, REASON_RESIGN);
    series_next_round(&series, board);
    series_end_round(&series, STATUS_DRAW, REASON_AGREED);
    assert_true(series.round == 3 && series.wins[0] == 0 && series.wins[1] == 2 &&
                series.draws == 1);
}

TEST(illegal_moves_do_not_replay) {
    const Moves illegal[] = {{2, {4, 4}}, {1, {9}}, {6, {0, 3, 1, 4, 2, 5}}};
    Board room = board_empty((Rules){.n = 3, .k = 3}), *board = &room;
    for (size_t i = 0; i < COUNT_OF(illegal); i++) {
        Series series = {0};
        series_begin(&series, board, 0);
        assert_false(series_replay(&series, board, &illegal[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(all_3x3_games_and_positions_are_counted),
        CASE(random_games_agree_with_the_naive_rules),
        CASE(random_arrangements_get_the_naive_verdict),
        CASE(a_series_swaps_marks_and_scores_by_player),
        CASE(illegal_moves_do_not_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
