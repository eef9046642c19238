// Ultimate's rules, and its engine against them.
#include "common/rules/ultimate.h"

#include <stdlib.h>
#include <string.h>

#include "common/engine/engine.h"
#include "common/engine/ultimate/search.h"
#include "tests/support/testing.h"

typedef struct {
    Board board;
    Series series;
} Round;

static Round new_round(void) {
    Round round = {.board = board_empty(variants[VARIANT_ULTIMATE].board)};
    series_begin(&round.series, &round.board, 0);
    return round;
}

static uint64_t count_by_rules(Round *round, int length) {
    uint8_t cells[MAX_CELLS];
    const int count = board_legal_cells(&round->board, cells);
    uint64_t total = 0;
    for (int i = 0; i < count && length > 1; i++) {
        series_play(&round->series, &round->board, cells[i]);
        total += count_by_rules(round, length - 1);
        series_take_back(&round->series, &round->board);
    }
    return length > 1 ? total : (uint64_t)count;
}

static uint64_t count_by_engine(const UltimatePosition *position, int length) {
    Move moves[MAX_CELLS];
    const int count = position_list_moves(position, moves);
    uint64_t total = 0;
    for (int i = 0; i < count && length > 1; i++) {
        UltimatePosition after = *position;
        position_play(&after, moves[i]);
        total += count_by_engine(&after, length - 1);
    }
    return length > 1 ? total : (uint64_t)count;
}

// The rules are plain and slow, so the next test holds them to the engine beyond length 5.
TEST(the_move_sequences_are_counted_rightly) {
    static const uint64_t counts[] = {81, 720, 6336, 55080, 473256, 4020960, 33782544};
    Round round = new_round();
    for (int length = 1; length <= 7; length++) {
        assert_int_equal(count_by_engine(&(UltimatePosition){.playable = ALL_NINE}, length),
                         counts[length - 1]);
        if (length <= 5) assert_int_equal(count_by_rules(&round, length), counts[length - 1]);
    }
}

static int random_cell(const Board *board, uint64_t *seed) {
    uint8_t cells[MAX_CELLS];
    return cells[random_below(seed, board_legal_cells(board, cells))];
}

TEST(the_rules_and_the_engine_agree_on_whole_rounds_and_both_networks_on_each_score) {
    const Network fast = network_of(&ultimate_weights);
    const Network portable = {.weights = &ultimate_weights};
    unsigned reasons = 0;
    for (uint64_t number = 0, seed = 1; number < 200; number++) {
        Round round = new_round();
        UltimatePosition position = {.playable = ALL_NINE};
        Sums sums;
        Sums fresh;
        network_start(fast, &position, &sums);
        while (round.series.phase == PHASE_PLAYING) {
            assert_false(position_is_over(&position));
            assert_int_equal(count_by_rules(&round, 1), count_by_engine(&position, 1));
            const int cell = random_cell(&round.board, &seed);
            const int target =
                ultimate_target_after(&round.board, cell, series_turn(&round.series));
            const UltimatePosition before = position;
            series_play(&round.series, &round.board, cell);
            position_play(&position, move_of(small_board_of(cell), place_in_small_board(cell)));
            assert_int_equal(target, ultimate_target(&round.board));
            network_update(fast, &before, &position, small_board_of(cell), &sums);
            network_start(portable, &position, &fresh);
            assert_int_equal(network_score(fast, &position, &sums),
                             network_score(portable, &position, &fresh));
        }
        const Mark mover = position.side ? MARK_O : MARK_X;
        const int result = position_result(&position);
        assert_true(position_is_over(&position));
        assert_int_equal(round.series.status,
                         result == 0 ? STATUS_DRAW
                                     : status_win_for(result > 0 ? mover : mark_opponent(mover)));
        reasons |= 1U << round.series.reason;
    }
    assert_int_equal(reasons, 1U << REASON_LINE | 1U << REASON_FULL | 1U << REASON_MORE_BOARDS);
}

// Plain minimax by the rules: 1 if X wins, -1 if O does.
static int true_value(Round *round) {
    if (round->series.phase == PHASE_OVER)
        return (round->series.status == STATUS_X_WIN) - (round->series.status == STATUS_O_WIN);
    const int sign = series_turn(&round->series) == MARK_X ? 1 : -1;
    const Series before = round->series;
    uint8_t cells[MAX_CELLS];
    int best = -1;
    for (int i = board_legal_cells(&round->board, cells); i-- > 0 && best < 1;) {
        series_play(&round->series, &round->board, cells[i]);
        best = (int)larger(best, sign * true_value(round));
        round->series = before;
        series_redraw(&before, &round->board);
    }
    return sign * best;
}

static bool is_spent(void *context, uint64_t nodes) {
    return nodes >= *(const uint64_t *)context;
}

static Engine *new_engine(void) {
    Engine *engine = engine_new(1 << 20);
    on_tidy_up((void (*)(void *))engine_free, engine);
    return engine;
}

static Value value_for(int number) {
    return number == 0 ? VALUE_DRAW : number > 0 ? VALUE_X_WIN : VALUE_O_WIN;
}

TEST(the_late_game_is_proven_and_rightly) {
    Engine *engine = new_engine();
    unsigned values = 0;
    uint64_t seed = 2;
    for (int checked = 0; checked < 40;) {
        Round round = new_round();
        for (bool is_late = false; round.series.phase == PHASE_PLAYING && !is_late;) {
            series_play(&round.series, &round.board, random_cell(&round.board, &seed));
            const SmallBoards all = ultimate_small_boards(&round.board);
            int free_count = 0;
            for (int cell = 0; cell < MAX_CELLS; cell++)
                free_count += round.board.cells[cell] == MARK_NONE &&
                              all.letters[small_board_of(cell)] == 'B';
            is_late = free_count <= 9;
        }
        if (round.series.phase != PHASE_PLAYING) continue;
        Question question = {.board = round.board};
        Analysis analysis;
        question.seed = seed;
        engine_analyse(engine, &question, (Budget){is_spent, &(uint64_t){UINT64_MAX}}, &analysis);
        assert_int_equal(analysis.answer.value, value_for(true_value(&round)));
        const Series before = round.series;
        BITS_FOREACH (cell, question_legal_cells(&question)) {
            series_play(&round.series, &round.board, cell);
            assert_int_equal(analysis.cells[cell].value, value_for(true_value(&round)));
            round.series = before;
            series_redraw(&before, &round.board);
        }
        assert_int_equal(analysis.cells[analysis.answer.best].value, analysis.answer.value);
        values |= 1U << analysis.answer.value;
        checked++;
    }
    assert_int_equal(values, 1U << VALUE_X_WIN | 1U << VALUE_O_WIN | 1U << VALUE_DRAW);
}

TEST(the_empty_board_is_not_called_proven_and_the_best_level_beats_a_middling_one) {
    Engine *engine = new_engine();
    const Budget budget = {is_spent, &(uint64_t){20000}};
    int wins = 0;
    for (int number = 0; number < 4; number++) {
        Round round = new_round();
        Question question = {.board = round.board};
        assert_int_equal(engine_solve(engine, &question, budget).value, VALUE_UNKNOWN);
        question.seed = (uint64_t)number;
        const Moves opening = engine_make_opening(engine, &question, 8);
        assert_true(series_replay(&round.series, &round.board, &opening));
        const Mark strong = number % 2 ? MARK_X : MARK_O;
        while (round.series.phase == PHASE_PLAYING) {
            question = (Question){.board = round.board};
            question.level = series_turn(&round.series) == strong ? LEVEL_BEST : LEVEL_3;
            question.seed = moves_mix(&round.series.moves, 0);
            assert_true(
                series_replay(&round.series, &round.board,
                              &(Moves){1, {(uint8_t)engine_play(engine, &question, budget).best}}));
        }
        wins += round.series.status == status_win_for(strong);
    }
    assert_int_equal(wins, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_move_sequences_are_counted_rightly),
        CASE(the_rules_and_the_engine_agree_on_whole_rounds_and_both_networks_on_each_score),
        CASE(the_late_game_is_proven_and_rightly),
        CASE(the_empty_board_is_not_called_proven_and_the_best_level_beats_a_middling_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
