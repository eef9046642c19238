// The defence prover in its own game, against brute force. In the real game the defender's threats
// would hide an unsound step, and a board's lines are too regular to reach every case. So the lines
// here are random sets of cells.
#include "common/engine/prove/provers.h"
#include "common/os/thread.h"
#include "common/util/random.h"
#include "tests/support/testing.h"

enum { CELLS = 12, ALL = (1 << CELLS) - 1, MOST_LINES = 40, K = 5 };

// Cell i of the puzzle stands on this cell of a 4x4 board, so that symmetries apply.
static const int places[CELLS] = {1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14};

typedef struct {
    int count;
    unsigned lines[MOST_LINES];
} Puzzle;

static Puzzle puzzle;
static unsigned stamp;
static int powers[1 << CELLS]; // a set of cells, as a number in base 3
static unsigned known[531441];

static bool maker_wins(unsigned made, unsigned blocked, bool is_makers_turn) {
    unsigned useful = 0;
    for (int i = 0; i < puzzle.count; i++) {
        if ((puzzle.lines[i] & ~made) == 0) return true;
        if (!(puzzle.lines[i] & blocked)) useful |= puzzle.lines[i] & ~made;
    }
    if (!useful) return false;
    unsigned *entry = &known[powers[made] + 2 * powers[blocked]];
    if (*entry / 2 == stamp) return *entry % 2;
    bool wins = !is_makers_turn;
    for (unsigned cell = 1; cell <= useful && wins != is_makers_turn; cell *= 2)
        if (useful & cell)
            wins = is_makers_turn ? maker_wins(made | cell, blocked, false)
                                  : maker_wins(made, blocked | cell, true);
    *entry = 2 * stamp + wins;
    return wins;
}

static bool maker_wins_with(unsigned made) {
    stamp++;
    return maker_wins(made, 0, true);
}

static Bits on_board(unsigned cells) {
    Bits bits = {0};
    for (int i = 0; i < CELLS; i++)
        if (cells >> i & 1) bits = bits_or(bits, bits_of(places[i]));
    return bits;
}

static unsigned in_puzzle(Bits bits) {
    unsigned cells = 0;
    for (int i = 0; i < CELLS; i++)
        cells |= (unsigned)bits_has(bits, places[i]) << i;
    return cells;
}

static void invent_puzzle(Grid *grid, uint64_t *random_state) {
    const int symmetry = random_below(random_state, 2) ? random_below(random_state, SYMMETRIES) : 0;
    const int smallest = 2 + random_below(random_state, 2);
    grid_init(grid, &(Question){.board.rules = {.n = 4, .k = 4}});
    grid->k = K;
    puzzle.count = 0;
    for (const int wanted = 5 + random_below(random_state, 6 * smallest - 4);
         puzzle.count < wanted;) {
        unsigned line = 0;
        for (const int size = smallest + random_below(random_state, 3);
             __builtin_popcount(line) < size;)
            line |= 1U << random_below(random_state, CELLS);
        puzzle.lines[puzzle.count++] = line;
        if (symmetry)
            puzzle.lines[puzzle.count++] = in_puzzle(grid_image(grid, on_board(line), symmetry));
    }
    grid->line_count = puzzle.count;
    for (int i = 0; i < puzzle.count; i++) {
        grid->lines[i] = on_board(puzzle.lines[i]);
        grid->held[MARK_X][i] = (uint8_t)(K - __builtin_popcount(puzzle.lines[i]));
    }
}

TEST(with_every_reply_allowed_it_is_exact_and_its_zones_hold) {
    static Engine engine;
    engine.counter =
        (NodeCounter){.pause_at = UINT64_MAX, .stop_at = UINT64_MAX, .next_poll = UINT64_MAX};
    uint64_t random_state = 4;
    int searched[2] = {0};
    assert_true(transposition_init(&engine.table, 1 << 20));
    for (unsigned cells = 1; cells <= ALL; cells++)
        powers[cells] = 3 * powers[cells / 2] + (int)(cells % 2);
    for (int trial = 0; trial < 20000; trial++) {
        Cover cover;
        invent_puzzle(&engine.grid, &random_state);
        engine.table.generation++;
        engine.counter.nodes = 0;
        const bool holds = defence_prove(&engine, MAX_CELLS, &cover);
        if (!holds && trial % 32 != 0) continue; // a missed defence proves nothing false
        REQUIRE(maker_wins_with(holds ? ALL & ~in_puzzle(cover.zone) : 0) != holds, "trial %d",
                trial);
        searched[holds] += engine.counter.nodes > 1;
    }
    assert_true(searched[false] > 100 && searched[true] > 1000);
    free(engine.table.entries);
}

static bool is_never_spent(void *context, uint64_t nodes) {
    (void)context, (void)nodes;
    return false;
}

// X holds the centre of 7x7, and O the cell above it.
static Engine *engine_with_seven_by_seven(size_t bytes) {
    Engine *engine = engine_new(bytes);
    Question question = {.board.rules = {.n = 7, .k = 5}};
    question.board.cells[24] = MARK_X;
    question.board.cells[17] = MARK_O;
    grid_init(&engine->grid, &question);
    engine->counter = (NodeCounter){
        .budget = {is_never_spent, NULL}, .pause_at = UINT64_MAX, .stop_at = UINT64_MAX};
    return engine;
}

TEST(threads_reach_what_one_does) {
    Engine *engine = engine_new(1 << 20);
    uint64_t random_state = 5;
    int searched[2] = {0};
    engine->counter =
        (NodeCounter){.pause_at = UINT64_MAX, .stop_at = UINT64_MAX, .next_poll = UINT64_MAX};
    engine_use_threads(engine, 3, threads_run_together);
    for (int trial = 0; trial < 1000; trial++) {
        Cover cover;
        invent_puzzle(&engine->grid, &random_state);
        engine->table.generation++;
        engine->counter.nodes = 0;
        const bool holds = defence_prove(engine, MAX_CELLS, &cover);
        if (engine->counter.nodes == 1) continue;
        engine->table.generation++;
        REQUIRE(defence_prove_at_length(engine, MAX_CELLS) == holds, "trial %d", trial);
        searched[holds]++;
    }
    assert_true(searched[false] > 10 && searched[true] > 10);
    engine_free(engine);
}

// On real threads, a helper may finish the whole proof before the leader gets a core.
static void run_leader_first(int count, void (*run)(void *context, int index), void *context) {
    for (int index = 0; index < count; index++)
        run(context, index);
}

TEST(a_team_stops_when_its_turn_is_over_and_carries_on_in_the_next) {
    Engine *engine = engine_with_seven_by_seven(1 << 20);
    engine_use_threads(engine, 3, run_leader_first);
    counter_allow(&engine->counter, 2);
    assert_false(defence_prove_at_length(engine, 6));
    engine_use_threads(engine, 3, threads_run_together);
    engine->counter.pause_at = UINT64_MAX;
    assert_true(defence_prove_at_length(engine, 6));
    engine_free(engine);
}

TEST(a_full_log_ends_the_search) {
    Engine *engine = engine_with_seven_by_seven(1 << 20);
    DefenceLog log = {.most_bytes = 1000};
    engine->log = &log;
    assert_false(defence_prove_at_length(engine, 6));
    assert_true(log.is_full && counter_has_stopped(&engine->counter));
    defence_log_free(&log);
    engine_free(engine);
}

TEST(symmetries_follow_and_undo_each_other) {
    static Grid grid;
    grid_init(&grid, &(Question){.board.rules = {.n = 4, .k = 4}});
    for (int first = 0; first < SYMMETRIES; first++) {
        assert_int_equal(symmetry_then(first, symmetry_undoing(first)), 0);
        for (int second = 0; second < SYMMETRIES; second++)
            assert_int_equal(grid.images[1][symmetry_then(first, second)],
                             grid.images[grid.images[1][first]][second]);
    }
}

TEST(a_failure_does_not_replace_a_proof) {
    TranspositionTable table;
    TableEntry entry;
    const Key key = {1, 2};
    assert_true(transposition_init(&table, 1 << 10));
    transposition_add(&table, key, (TableEntry){.proof = PROOF_CANNOT_WIN}, 1);
    transposition_add(&table, key, (TableEntry){.limit = 6}, 1000);
    assert_true(transposition_find(&table, key, &entry) && entry.proof == PROOF_CANNOT_WIN);
    free(table.entries);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(with_every_reply_allowed_it_is_exact_and_its_zones_hold),
        CASE(threads_reach_what_one_does),
        CASE(a_team_stops_when_its_turn_is_over_and_carries_on_in_the_next),
        CASE(a_full_log_ends_the_search),
        CASE(symmetries_follow_and_undo_each_other),
        CASE(a_failure_does_not_replace_a_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
