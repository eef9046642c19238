// Tournaments under faults, from a seed: crashes, failed commits and dropped connections. Whatever
// happens, each must end with every round played once, and as its players were told.
// TTT_SEED=N runs that seed alone, and TTT_SEEDS=N runs the first N.
#include <unistd.h>

#include "common/util/random.h"
#include "common/util/text.h"
#include "tests/support/faults.h"
#include "tests/support/query.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

enum { MAX_BOTS = 7, MOST_STEPS = 20000, STORM_STEPS = 400 };

typedef struct {
    Wire wire;
    char key[64];
    char board[MAX_CELLS + 1];
    char you[8];
    bool is_to_move;
    bool has_finished;
} Bot;

static struct {
    uint64_t seed;
    uint64_t random_state;
    Rig rig;
    int bot_count;
    Bot bots[MAX_BOTS];
    int rounds;
    bool is_arena;
    char code[CODE_CHARS + 1];
    Buffer told; // SQL rows of (game, result, board) for each END that anyone heard
} world;

#define CHECK(condition, text) \
    REQUIRE(condition, "seed %llu: %s", (unsigned long long)world.seed, text)

static bool chance(int one_in) {
    return random_below(&world.random_state, one_in) == 0;
}

static void say(Bot *bot, const char *line) {
    wire_send(&bot->wire, line, strlen(line));
}

static void hear(Bot *bot, char *line) {
    Message message;
    CHECK(message_read(line, &message), line);
    CHECK(!message_is(&message, MESSAGE_EVENT, "LEFT"), "LEFT came between pairings");
    if (message_has(&message, "key"))
        text_copy(bot->key, sizeof bot->key, message_text(&message, "key"));
    if (message_is(&message, MESSAGE_OK, "TOURNAMENT"))
        text_copy(world.code, sizeof world.code, message_text(&message, "tournament"));
    if (message_has(&message, "you"))
        text_copy(bot->you, sizeof bot->you, message_text(&message, "you"));
    if (message_has(&message, "board")) {
        text_copy(bot->board, sizeof bot->board, message_text(&message, "board"));
        bot->is_to_move = strcmp(message_text(&message, "turn"), bot->you) == 0;
    }
    if (message_is(&message, MESSAGE_EVENT, "END"))
        buffer_printf(&world.told, ",('%s', '%s', %lld)", message_text(&message, "game"),
                      message_text(&message, "result"),
                      (long long)message_number(&message, "x_wins") +
                          message_number(&message, "o_wins") + message_number(&message, "draws"));
    if (message.kind == MESSAGE_ERR && strcmp(message.word, "BUSY") != 0) {
        CHECK(strcmp(message.word, "BAD_KEY") != 0 &&
                  strcmp(message.word, "NO_SUCH_TOURNAMENT") != 0,
              message.sentence);
        if (strcmp(message.word, "STORAGE") == 0) wire_drop(&bot->wire);
    }
    bot->has_finished |= message_is(&message, MESSAGE_EVENT, "FINISHED");
}

static void listen_to_all(void) {
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        for (char *line = NULL; (line = wire_next_line(&bot->wire));)
            hear(bot, line);
    buffer_clear(&world.rig.log);
}

static void act(Bot *bot, bool is_stormy) {
    if (!bot->wire.session && (!is_stormy || chance(6)) && rig_connect(&world.rig, &bot->wire)) {
        bot->is_to_move = false;
        say(bot, format("HELLO 1\nLOGIN %s\nENTER %s\n", bot->key, world.code));
    }
    if (bot->is_to_move && (!is_stormy || chance(2))) {
        const int cell = (int)(strchr(bot->board, 'B') - bot->board);
        char move[32];
        snprintf(move, sizeof move, "%d,%d\n", cell / 3, cell % 3);
        say(bot, chance(15) ? "RESIGN\n" : move);
        bot->is_to_move = false;
    }
    if (!is_stormy) return;
    static const char *const asides[] = {
        "STANDINGS %s\n", "PAIRINGS %s\n", "FOLLOW %s\n",         "ENTER %s\n",
        "LEAVE\n",        "DRAW\n",        "ADJOURN\nENTER %s\n", "PAIRINGS %s running=yes\n"};
    if (chance(30))
        say(bot, format(asides[random_below(&world.random_state, COUNT_OF(asides))], world.code));
    if (chance(60)) wire_drop(&bot->wire);
}

static void boot(void) {
    Problem problem;
    CHECK(rig_start(&world.rig, &problem), problem.text);
}

static void step(bool is_stormy) {
    Rig *rig = &world.rig;
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        if (!bot->has_finished) act(bot, is_stormy);
    rig->now_ms += is_stormy && chance(150) ? 20000 : 100;
    rig->fails_saves = is_stormy && chance(12);
    if (!rig->fails_saves) core_storage_recovered(rig->core);
    rig->holds_jobs = is_stormy && chance(2);
    rig->holds_output = is_stormy && chance(60); // stored, but told to nobody
    rig_tick(rig);
    listen_to_all();
    if (!rig->holds_output) return;
    rig_stop(rig);
    rig->holds_output = false;
    boot();
}

static void settle_with(Bot *bot, const char *line) {
    say(bot, line);
    rig_settle(&world.rig);
    listen_to_all();
}

static void set_up(void) {
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++) {
        rig_connect(&world.rig, &bot->wire);
        settle_with(bot, "HELLO 1\nREGISTER\n");
    }
    settle_with(world.bots,
                format("TOURNAMENT 3 clock=8 rounds=%d pause=%d opening=%d rated=%s %s\n",
                       world.rounds, chance(2), 2 * chance(3), chance(2) ? "yes" : "no",
                       world.is_arena ? "format=arena minutes=1" : ""));
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        settle_with(bot, format("ENTER %s\n", world.code));
    settle_with(world.bots, format("BEGIN %s\n", world.code));
}

static void assert_none(const char *what, const char *sql) {
    CHECK(query("games.db", format("SELECT count(*) FROM (%s)", sql)) == 0, what);
}

static void audit(void) {
    assert_none(
        "a round is missing or doubled",
        format("SELECT 1 FROM pairings WHERE NOT closed OR wins + losses + draws + unplayed != %d "
               "OR (wins, losses, draws) != (SELECT total((result = 'X_WIN') = round %% 2 AND "
               "result != 'DRAW'), "
               "total((result = 'O_WIN') = round %% 2 AND result != 'DRAW'), total(result = "
               "'DRAW') FROM rounds WHERE code = game)",
               world.rounds));
    assert_none("a round was replayed",
                "SELECT 1 FROM rounds GROUP BY code, round HAVING count(*) > 1");
    assert_none("a round has no pairing",
                "SELECT code FROM rounds EXCEPT SELECT game FROM pairings");
    assert_none("a result differs from what was told",
                format("SELECT * FROM (VALUES ('', '', 0)%s) WHERE column3 > 0 EXCEPT SELECT code, "
                       "result, round FROM rounds",
                       buffer_text(&world.told)));
    if (world.is_arena) return;
    const int wanted = world.bot_count * (world.bot_count - 1) / 2;
    CHECK(query("games.db", "SELECT count(*) FROM pairings") == wanted &&
              query("games.db", "SELECT count(DISTINCT min(first, second) * 200 + max(first, "
                                "second)) FROM pairings") == wanted,
          "not everyone met once");
}

static bool all_have_finished(void) {
    for (const Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        if (!bot->has_finished) return false;
    return true;
}

// Returns how many rounds were played out.
static long simulate(uint64_t seed) {
    const long allocations = live_allocations();
    memset(&world, 0, sizeof world);
    world.seed = world.random_state = seed;
    world.bot_count = 2 + random_below(&world.random_state, MAX_BOTS - 1);
    world.rounds = 1 + random_below(&world.random_state, 3);
    world.is_arena = chance(3);
    world.rig = (Rig){
        .config = core_default_config(), .db_path = scratch("games.db"), .random_state = ~seed};
    world.rig.config.grace_s = 15;
    boot();
    set_up();
    for (int steps = 0; !all_have_finished(); steps++) {
        CHECK(steps < MOST_STEPS, "it never ends");
        step(steps < STORM_STEPS);
    }
    CHECK(core_stats(world.rig.core).games == 0, "a game is left");
    audit();
    const long played = query("games.db", "SELECT count(*) FROM rounds WHERE reason = 'line'");
    rig_stop(&world.rig);
    for (Bot *bot = world.bots; bot < world.bots + world.bot_count; bot++)
        buffer_free(&bot->wire.heard);
    buffer_free(&world.told);
    tidy_up(NULL);
    CHECK(live_allocations() == allocations, "memory was not freed");
    return played;
}

TEST(storms_lose_no_round_and_double_none) {
    const char *only = getenv("TTT_SEED");
    const char *count = getenv("TTT_SEEDS");
    const uint64_t first = only ? strtoull(only, NULL, 10) : 1;
    const uint64_t seeds = count ? strtoull(count, NULL, 10) : only ? 1 : 60;
    long played = 0;
    for (uint64_t seed = first; seed < first + seeds; seed++)
        played += simulate(seed);
    assert_true(only || played >= (long)seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(storms_lose_no_round_and_double_none)};
    faults_install();
    if (access("/dev/shm", W_OK) == 0) setenv("TMPDIR", "/dev/shm", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
