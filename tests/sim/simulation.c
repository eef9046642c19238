// The server under faults, from a seed: first a storm, then a calm in which it must make progress.
// TTT_SEED=N runs that seed alone, and TTT_SEEDS=N runs the first N. TTT_FAULT_STEP=1 fails
// every one of SQLite's allocations in turn, and not just a sample.
#include <unistd.h>

#include "common/util/random.h"
#include "tests/sim/world.h"
#include "tests/support/faults.h"

// The calm must outlast the longest hold, as a bot may be waiting for one that has lost its seat.
enum { STORM_STEPS = 1500, MOST_CALM_STEPS = 12000, DAY_MS = 86400000 };

static World world;

static bool chance(int one_in) {
    return random_below(&world.random_state, one_in) == 0;
}

static void boot(void) {
    Problem problem;
    const bool had_struck = faults_have_struck();
    if (rig_start(&world.rig, &problem)) return;
    CHECK(&world, faults_have_struck() && !had_struck, "it does not start: %s", problem.text);
    CHECK(&world, rig_start(&world.rig, &problem), "it does not start after a failed start: %s",
          problem.text);
}

static void listen_to_all(void) {
    ledger_read_log(&world);
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        for (char *line = NULL; (line = wire_next_line(&bot->wire));)
            ledger_hear(&world, bot, line);
}

// Whatever anyone was told must be in the store now: a newcomer looks.
static void audit(void) {
    Bot auditor = {0};
    for (Told *told = world.games; told < world.games + world.game_count; told++) {
        if (told->round == 0 || (told->is_closed && told->scored_rounds == 0)) continue;
        CHECK(&world, rig_connect(&world.rig, &auditor.wire), "cannot audit %s", told->code);
        const char *questions = format("HELLO 1\nREPLAY %s\nWATCH %s\n", told->code, told->code);
        wire_send(&auditor.wire, questions, strlen(questions));
        rig_settle(&world.rig);
        ledger_read_log(&world);
        for (const char *line = NULL; (line = wire_next_line(&auditor.wire));) {
            if (strncmp(line, "ERR", 3) == 0)
                CHECK(&world, told->is_closed || world.is_log_incomplete, "%s: %s", told->code,
                      line);
            if (strncmp(line, "OK REPLAY", 9) == 0)
                CHECK(&world, strtol(field_of(line, "count"), NULL, 10) >= told->scored_rounds,
                      "a round is lost: %s", line);
            if (strncmp(line, "OK WATCH", 8) != 0) continue;
            const long round = strtol(field_of(line, "round"), NULL, 10);
            const char *board = field_of(line, "board");
            CHECK(&world, round >= told->round, "a round is lost: %s", line);
            const long takebacks = strtol(field_of(line, "takebacks"), NULL, 10);
            CHECK(&world, round > told->round || takebacks >= told->takebacks,
                  "a takeback is lost: %s", line);
            for (size_t i = 0; round == told->round && takebacks == told->takebacks && board[i];
                 i++)
                CHECK(&world, told->board[i] == 'B' || told->board[i] == board[i], "%s is lost: %s",
                      told->board, line);
            CHECK(&world, round > told->round || !told->is_over || strstr(line, "phase=over"),
                  "an end is lost: %s", line);
        }
        wire_drop(&auditor.wire);
    }
    buffer_free(&auditor.wire.heard);
}

static void crash(void) {
    Rig *rig = &world.rig;
    rig->holds_output = true; // stored, but told to nobody
    rig_tick(rig);
    ledger_read_log(&world);
    rig_stop(rig);
    rig->now_ms += DAY_MS;
    rig->fails_saves = rig->holds_jobs = rig->holds_output = false;
    boot();
    audit();
    accounts_audit(&world);
}

static void send_some(Bot *bot, bool is_stormy) {
    const size_t size = is_stormy && chance(3)
                            ? (size_t)random_below(&world.random_state, (int)bot->unsent.length + 1)
                            : bot->unsent.length;
    if (size > 0) wire_send(&bot->wire, bot->unsent.data, size);
    buffer_consume(&bot->unsent, size);
}

static void step(bool is_stormy) {
    Rig *rig = &world.rig;
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++) {
        if (!bot->wire.session && (!is_stormy || chance(20))) bot_come_back(&world, bot);
        if (!bot->wire.session) continue;
        bot_play_properly(&world, bot);
        if (is_stormy && chance(12)) bot_do_anything(&world, bot);
        send_some(bot, is_stormy);
        if (is_stormy && chance(150)) wire_drop(&bot->wire);
    }
    rig->now_ms += is_stormy && chance(200) ? random_below(&world.random_state, 100000) : 100;
    rig->fails_saves = is_stormy && chance(rig->fails_saves ? 2 : 30);
    if (!rig->fails_saves && chance(10)) core_storage_recovered(rig->core); // as after a probe
    rig->holds_jobs = is_stormy && chance(2);
    if (is_stormy && chance(400))
        crash();
    else
        rig_tick(rig);
    listen_to_all();
}

static bool all_have_played(void) {
    for (const Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        if (bot->rounds_finished == 0) return false;
    return true;
}

static void calm(void) {
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        bot->rounds_finished = 0;
    for (int steps = 0; !all_have_played(); steps++) {
        CHECK(&world, steps < MOST_CALM_STEPS, "no progress in %d steps", steps);
        step(false);
    }
    rig_settle(&world.rig);
    listen_to_all();
    for (const Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        CHECK(&world, !bot->wire.session || bot->unanswered_count == 0, "no reply to %s",
              bot->unanswered[0]);
}

static void everyone_goes_home(void) {
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        wire_drop(&bot->wire);
    rig_settle(&world.rig);
    world.rig.now_ms += DAY_MS;
    rig_settle(&world.rig);
    const CoreStats stats = core_stats(world.rig.core);
    CHECK(&world, stats.games + stats.connections == 0, "%zu games and %zu connections are left",
          stats.games, stats.connections);
}

// Returns whether a planned fault struck.
static bool simulate(uint64_t seed, size_t bots, int storm_steps) {
    const long allocations = live_allocations();
    memset(&world, 0, sizeof world);
    world.seed = world.random_state = seed;
    world.bot_count = bots;
    world.rig = (Rig){
        .config = core_default_config(), .db_path = scratch("games.db"), .random_state = ~seed};
    world.rig.config.grace_s = 30;
    boot();
    for (int i = 0; i < storm_steps; i++)
        step(true);
    calm();
    const bool has_struck = faults_have_struck();
    faults_plan(FAULT_WRITE, 0);
    crash();
    everyone_goes_home();
    rig_stop(&world.rig);
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++) {
        buffer_free(&bot->unsent);
        buffer_free(&bot->wire.heard);
    }
    tidy_up(NULL);
    CHECK(&world, live_allocations() == allocations, "%ld blocks were not freed",
          live_allocations() - allocations);
    return has_struck;
}

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

TEST(storms_lose_nothing) {
    const uint64_t first = setting("TTT_SEED", 1);
    for (uint64_t seed = first; seed < first + setting("TTT_SEEDS", getenv("TTT_SEED") ? 1 : 12);
         seed++) {
        simulate(seed, MAX_BOTS, STORM_STEPS);
        CHECK(&world, world.moves > 1000 && world.rated_rounds > 0 && world.takebacks > 0,
              "only %ld moves, %ld rated rounds and %ld takebacks", world.moves, world.rated_rounds,
              world.takebacks);
        CHECK(&world, world.rekeys > 0 && world.forgettings > 0,
              "only %ld new keys, and %ld players forgotten", world.rekeys, world.forgettings);
    }
}

static long fail_each(FaultKind kind, long step) {
    for (long nth = 1;; nth += step) {
        faults_plan(kind, nth);
        if (!simulate(1, 2, 0)) return nth - 1;
    }
}

TEST(any_one_allocation_may_fail) {
    // The wrapping must reach the product's own calls, whatever the linker has inlined.
    faults_plan(FAULT_ALLOCATION, 1);
    faults_allow(true);
    const CoreConfig config = core_default_config();
    const Core *core = core_new(&config, (RandomSource){0});
    faults_allow(false);
    assert_null(core);
    assert_true(fail_each(FAULT_ALLOCATION, 1) > 50);
}

// It makes thousands, and dozens in a row fail the same call of ours, so a sample is enough.
TEST(an_allocation_inside_sqlite_may_fail) {
    assert_true(fail_each(FAULT_SQLITE_ALLOCATION, (long)setting("TTT_FAULT_STEP", 19)) > 100);
}

TEST(any_one_write_may_fail) {
    assert_true(fail_each(FAULT_WRITE, 1) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(storms_lose_nothing),
        CASE(any_one_allocation_may_fail),
        CASE(an_allocation_inside_sqlite_may_fail),
        CASE(any_one_write_may_fail),
    };
    faults_install();
    // Thousands of databases are made, and syncing them to a disk would prove nothing here.
    if (access("/dev/shm", W_OK) == 0) setenv("TMPDIR", "/dev/shm", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
