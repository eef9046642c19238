// The engine against a plain minimax, and against what is published.
#include "common/engine/prove/provers.h"
#include "common/rules/bits.h"
#include "common/util/random.h"
#include "tests/support/naive.h"
#include "tests/support/testing.h"

static Engine *engine;

static bool has_used(void *limit, uint64_t nodes) {
    return nodes >= *(const uint64_t *)limit;
}

static Budget budget_of(uint64_t nodes) {
    static uint64_t limit;
    limit = nodes;
    return (Budget){has_used, &limit};
}

static Question ask(const Naive *board, Level level, uint64_t seed) {
    Question question = {
        .board.rules = {.n = board->n, .k = board->k}, .level = level, .seed = seed};
    for (int cell = 0; board->cells[cell]; cell++)
        question.board.cells[cell] = board->cells[cell] == 'X'   ? MARK_X
                                     : board->cells[cell] == 'O' ? MARK_O
                                                                 : MARK_NONE;
    return question;
}

static Naive board_of(int k, const char *cells) {
    Naive board = {.k = k};
    for (size_t count = 0; *cells; cells++)
        if (*cells != '/') board.cells[count++] = (char)(*cells == '.' ? 'B' : *cells);
    while ((size_t)board.n * (size_t)board.n < strlen(board.cells))
        board.n++;
    return board;
}

static Value value_for(const Naive *board, int score) {
    return score == 0                                   ? VALUE_DRAW
           : (score > 0) == (naive_mover(board) == 'X') ? VALUE_X_WIN
                                                        : VALUE_O_WIN;
}

// Scores count the cells left, so keeping the score means the quickest win or the slowest loss.
static Value assert_exact(const Naive *board, uint64_t seed) {
    Question question = ask(board, LEVEL_BEST, seed);
    question.asked_for_draw = seed % 2 ? MARK_X : MARK_O;
    const Answer answer = engine_play(engine, &question, budget_of(UINT64_MAX));
    const int score = naive_minimax(board);
    REQUIRE(answer.value == value_for(board, score), "%s k=%d: %s", board->cells, board->k,
            value_words[answer.value]);
    assert_int_equal(answer.accepts_draw, answer.value != (seed % 2 ? VALUE_X_WIN : VALUE_O_WIN));
    assert_int_equal(board->cells[answer.best], 'B');
    // A score is one more than the cells that are free at the end.
    REQUIRE(answer.plies == (score ? naive_count(board, 'B') + 1 - abs(score) : 0),
            "%s k=%d: %d plies", board->cells, board->k, answer.plies);
    const Naive after = naive_after(*board, answer.best);
    REQUIRE(-naive_minimax(&after) == score, "%s k=%d: cell %d is not best", board->cells, board->k,
            answer.best);
    return answer.value;
}

TEST(every_3x3_position_is_exact) {
    int count = 0;
    for (int number = 0; number < 19683; number++) {
        Naive board = naive_empty(3, 3);
        for (int cell = 0, rest = number; cell < 9; cell++, rest /= 3)
            board.cells[cell] = "BXO"[rest % 3];
        const int lead = naive_count(&board, 'X') - naive_count(&board, 'O');
        if (lead < 0 || lead > 1 || naive_is_over(&board)) continue;
        assert_exact(&board, (uint64_t)number);
        count++;
    }
    assert_int_equal(count, 4520);
}

TEST(seeded_larger_positions_are_exact) {
    static const int shapes[][2] = {{4, 3}, {4, 4}, {5, 4}, {5, 4}, {6, 4}, {6, 5}, {9, 6}};
    uint64_t random_state = 3;
    int seen[VALUE_DRAW + 1] = {0};
    for (size_t trial = 0; trial < 1400; trial++) {
        const int *shape = shapes[trial % COUNT_OF(shapes)];
        const Naive board = naive_random(&random_state, shape[0], shape[1],
                                         6 + random_below(&random_state, shape[0] > 5 ? 3 : 5));
        seen[assert_exact(&board, random_next(&random_state))]++;
    }
    assert_true(seen[VALUE_X_WIN] > 100 && seen[VALUE_O_WIN] > 100 && seen[VALUE_DRAW] > 100);
}

static Value value_of_empty(int n, int k, uint64_t nodes) {
    return engine_solve(engine, &(Question){.board.rules = {.n = n, .k = k}}, budget_of(nodes))
        .value;
}

TEST(empty_boards_have_their_published_values) {
    for (int n = 3; n <= 9; n++) {
        assert_int_equal(value_of_empty(n, n, 200000), VALUE_DRAW);
        assert_int_equal(value_of_empty(n, 3, 200000), n == 3 ? VALUE_DRAW : VALUE_X_WIN);
    }
    assert_int_equal(value_of_empty(5, 4, 400000), VALUE_DRAW);
    assert_int_equal(value_of_empty(6, 4, 400000), VALUE_X_WIN);
    assert_int_equal(value_of_empty(6, 5, 400000), VALUE_DRAW);
    assert_int_equal(value_of_empty(8, 6, 400000), VALUE_DRAW);
}

TEST(what_is_not_proven_is_unknown_and_repeatable) {
    const Question question = {.board.rules = {.n = 9, .k = 5}, .asked_for_draw = MARK_O};
    const Answer first = engine_solve(engine, &question, budget_of(20000));
    const Answer second = engine_solve(engine, &question, budget_of(20000));
    assert_int_equal(first.value, VALUE_UNKNOWN);
    assert_false(first.accepts_draw);
    assert_in_range(first.best, 0, 80);
    assert_true(first.best == second.best && first.nodes == second.nodes);
}

static int move_of(const Naive *board, Level level, uint64_t seed) {
    const Question question = ask(board, level, seed);
    return engine_play(engine, &question, budget_of(0)).best;
}

static bool wins_at(Naive board, int cell, char mark) {
    if (board.cells[cell] != 'B') return false;
    board.cells[cell] = mark;
    return naive_has_line(&board, mark);
}

static bool can_win_at_once(const Naive *board, char mark) {
    for (int cell = 0; board->cells[cell]; cell++)
        if (wins_at(*board, cell, mark)) return true;
    return false;
}

TEST(wins_in_one_are_taken_and_losses_in_one_blocked) {
    uint64_t random_state = 5;
    int easy_misses = 0;
    for (int trial = 0; trial < 400; trial++) {
        const int n = 5 + trial % 5;
        const Naive board = naive_random(&random_state, n, n < 7 ? 4 : 5, n * n * 3 / 5);
        const char mover = naive_mover(&board);
        const char other = mover == 'X' ? 'O' : 'X';
        const bool can_win = can_win_at_once(&board, mover);
        if (!can_win && !can_win_at_once(&board, other)) continue;
        for (int level = LEVEL_BEST; level <= LEVEL_EASY; level++) {
            const bool is_right = wins_at(board, move_of(&board, level, random_next(&random_state)),
                                          (char)(can_win ? mover : other));
            assert_true(is_right || (level > LEVEL_MEDIUM && !can_win));
            easy_misses += !is_right;
        }
    }
    assert_true(easy_misses > 10);
}

TEST(a_win_by_forcing_moves_is_found_even_in_a_hurry) {
    // Each of X's rows is blocked at one end, and only their crossings make a win.
    Naive board = board_of(5, "OXXX....O/"
                              "........./"
                              "OXXX...../"
                              "....X..../"
                              "........O/"
                              "........./"
                              "O......../"
                              "........./"
                              "..O..O..O");
    board.cells[80] = 'B';
    const Question question = ask(&board, LEVEL_BEST, 0);
    assert_int_equal(engine_solve(engine, &question, budget_of(0)).value, VALUE_X_WIN);
    int moves = 0;
    for (; !naive_is_over(&board); moves++)
        board = naive_after(board, move_of(&board, LEVEL_BEST, 0));
    assert_true(naive_has_line(&board, 'X'));
    assert_in_range(moves, 5, 9);
}

// The network gives huge scores of the wrong sign along the way, which must not hide the win.
TEST(a_win_is_found_behind_a_misjudged_position) {
    const Naive board = board_of(5, ".....X.X./..O.O..../....OXX../...OOXX../.OXXXOO../...OOXX../"
                                    ".....OX../.......O./........X");
    const Question question = ask(&board, LEVEL_BEST, 0);
    SearchRoot root;
    searcher_reset(&engine->searcher, 9, 5);
    engine->counter =
        (NodeCounter){.pause_at = UINT64_MAX, .stop_at = UINT64_MAX, .next_poll = UINT64_MAX};
    search_start(&engine->searcher, &root, question.board.cells, 7920);
    while (root.depth < 10 && !search_is_decided(&root))
        search_deepen(&engine->searcher, &root);
    assert_true(root.score >= LEAST_WIN_SCORE);
}

TEST(equal_moves_are_varied) {
    const Naive board = naive_empty(3, 3);
    for (int level = LEVEL_BEST; level <= LEVEL_EASY; level++) {
        Bits seen = {0};
        for (uint64_t seed = 0; seed < 100; seed++)
            seen = bits_or(seen, bits_of(move_of(&board, level, seed)));
        assert_true(bits_count(seen) >= (level == LEVEL_BEST ? 5 : 3));
    }
}

TEST(every_cell_of_an_analysis_is_exact) {
    uint64_t random_state = 6;
    for (int trial = 0; trial < 120; trial++) {
        const int n = 3 + trial % 4;
        const Naive board = naive_random(&random_state, n, n < 5 ? 3 : 4, 7);
        const Question question = ask(&board, LEVEL_BEST, 0);
        Analysis analysis;
        engine_analyse(engine, &question, budget_of(UINT64_MAX), &analysis);
        assert_int_equal(analysis.answer.value, value_for(&board, naive_minimax(&board)));
        assert_int_equal(analysis.cells[analysis.answer.best].value, analysis.answer.value);
        for (int cell = 0; board.cells[cell]; cell++) {
            if (board.cells[cell] != 'B') continue;
            const Naive after = naive_after(board, cell);
            const int score = naive_minimax(&after);
            assert_int_equal(analysis.cells[cell].value, value_for(&after, score));
            assert_int_equal(analysis.cells[cell].plies, score ? 8 - abs(score) : 0);
        }
    }
}

TEST(an_analysis_that_runs_out_says_unknown_but_still_sees_plain_losses) {
    const Naive board = board_of(5, "........./........./........./....O..../...XXX.../"
                                    "....O..../........./........./.........");
    const Question question = ask(&board, LEVEL_BEST, 0);
    Analysis analysis;
    engine_analyse(engine, &question, budget_of(100000), &analysis);
    assert_int_equal(analysis.cells[0].value, VALUE_X_WIN);
    assert_int_equal(analysis.cells[0].plies, 4);
    assert_int_equal(analysis.answer.value, VALUE_UNKNOWN);
    assert_int_equal(analysis.answer.best / 9, 4);
}

// The search prunes freely, and yet its wins and losses count as proofs. The provers are exact.
TEST(what_the_search_calls_won_or_lost_is_so) {
    uint64_t random_state = 7;
    int decided = 0;
    Engine *inside = engine_new(1 << 22);
    for (int trial = 0; trial < 600; trial++) {
        const int n = 5 + trial % 5;
        const Naive board = naive_random(&random_state, n, n < 8 ? 4 : 5, 12 + trial % 7);
        const Question question = ask(&board, LEVEL_BEST, 0);
        SearchRoot root;
        inside->counter =
            (NodeCounter){.pause_at = UINT64_MAX, .stop_at = UINT64_MAX, .next_poll = UINT64_MAX};
        searcher_reset(&inside->searcher, board.n, board.k);
        search_start(&inside->searcher, &root, question.board.cells, 0);
        while (root.depth < 6 && search_can_deepen(&root) && !search_is_decided(&root))
            search_deepen(&inside->searcher, &root);
        if (!search_is_decided(&root)) continue;
        const int plies = SCORE_WIN - abs(root.score);
        grid_init(&inside->grid, &question);
        inside->table.generation++;
        const Mark winner = root.score > 0 ? inside->grid.turn : mark_opponent(inside->grid.turn);
        REQUIRE(attack_prove(inside, winner, ATTACK_QUICKEST, (plies + 1) / 2) == PROOF_WINS, "%s",
                board.cells);
        decided += plies > 3;
    }
    assert_true(decided > 20);
    engine_free(inside);
}

static int score_of_match(int n, int k, Level better, Level worse, int rounds) {
    uint64_t random_state = 8;
    int half_points = 0;
    for (int round = 0; round < rounds; round++) {
        Naive board = naive_empty(n, k);
        for (int ply = round; !naive_is_over(&board); ply++) {
            const Question question =
                ask(&board, ply % 2 ? worse : better, random_next(&random_state));
            board = naive_after(board, engine_play(engine, &question, budget_of(0)).best);
        }
        half_points +=
            1 + naive_has_line(&board, "XO"[round % 2]) - naive_has_line(&board, "OX"[round % 2]);
    }
    return 50 * half_points / rounds;
}

TEST(the_levels_are_in_order) {
    for (int level = LEVEL_7; level < LEVEL_EASY; level++)
        assert_in_range(score_of_match(5, 4, level, level + 1, 300), 55, 85);
    assert_in_range(score_of_match(9, 5, LEVEL_MEDIUM, LEVEL_EASY, 20), 75, 100);
    assert_in_range(score_of_match(9, 5, LEVEL_BEST, LEVEL_MEDIUM, 6), 80, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_3x3_position_is_exact),
        CASE(seeded_larger_positions_are_exact),
        CASE(empty_boards_have_their_published_values),
        CASE(what_is_not_proven_is_unknown_and_repeatable),
        CASE(wins_in_one_are_taken_and_losses_in_one_blocked),
        CASE(a_win_by_forcing_moves_is_found_even_in_a_hurry),
        CASE(a_win_is_found_behind_a_misjudged_position),
        CASE(equal_moves_are_varied),
        CASE(every_cell_of_an_analysis_is_exact),
        CASE(an_analysis_that_runs_out_says_unknown_but_still_sees_plain_losses),
        CASE(what_the_search_calls_won_or_lost_is_so),
        CASE(the_levels_are_in_order),
    };
    engine = engine_new(ENGINE_SMALL_BYTES);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    engine_free(engine);
    return failures;
}
