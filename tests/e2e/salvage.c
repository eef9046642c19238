// Whatever has happened to a database, salvage makes a sound one, and no id is given out twice.
// TTT_SEEDS=N tries that many kinds of random damage.
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/util/random.h"
#include "tests/support/peer.h"
#include "tests/support/query.h"

enum { PAGE_BYTES = 2048, HEADER_BYTES = 100, PLAYERS = 60 };

static Server start_on(const char *name) {
    return server_start(WORDS("--db", scratch(name), "--log-level", "warn"));
}

static Process *admin(const char *db, const char *verb, const char *file) {
    return process_run(
        WORDS(program("ttt-admin"), "--db", scratch(db), verb, file ? scratch(file) : NULL), "");
}

static long id_of(const char *reply) {
    return strtol(field_of(reply, "player") + 1, NULL, 10);
}

// Makes games.db, with rows in every table and several pages in most. Returns a tournament's code.
static const char *fill(void) {
    const Server server = start_on("games.db");
    Peer *peers[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        peer_ask(peers[i] = peer_dial(server.port), "HELLO 1", "OK HELLO");
        peer_ask(peers[i], "REGISTER", "OK REGISTER");
    }
    for (int i = 0; i < PLAYERS; i += 2) {
        peer_ask(peers[i], "NEW 3 vs=friend first=me rated=yes", "OK NEW");
        peer_ask(peers[i + 1], format("JOIN %s", peers[i]->game), "OK JOIN");
        pair_play(peers[i], peers[i + 1], X_WINS);
        if (i < PLAYERS / 2) peer_ask(peers[i], "LEAVE", "OK LEAVE");
    }
    const char *code = field_of(
        peer_ask(peers[0], "TOURNAMENT 3 rounds=4 pause=3600", "OK TOURNAMENT"), "tournament");
    for (int i = 0; i < 20; i++)
        peer_ask(peers[i], format("ENTER %s", code), "OK ENTER");
    peer_ask(peers[0], format("BEGIN %s", code), "OK BEGIN");
    for (int i = 0; i < 4; i++)
        peer_ask(peers[i], format("WITHDRAW %s", code), "OK WITHDRAW");
    assert_int_equal(
        process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "ban", "192.0.2.1"),
                    "")
            ->status,
        0);
    server_stop(server);
    return code;
}

static void assert_ids_are_new(const char *db, long last_round) {
    const Server server = start_on(db);
    Peer *peer = peer_dial(server.port);
    const long id = id_of(peer_ask(peer, "REGISTER", "OK REGISTER"));
    peer_ask(peer, "NEW 3 vs=self", "OK NEW");
    peer_ask(peer, "DRAW", "OK DRAW");
    peer_ask(peer, "RANKING 3", "OK RANKING");
    peer_ask(peer, "TOURNAMENTS", "OK TOURNAMENTS");
    peer_close(peer);
    server_stop(server);
    assert_true(id > PLAYERS);
    assert_true(query(db, format("SELECT id FROM rounds WHERE x_player = %ld", id)) > last_round);
}

static const char *const tables[] = {"rounds",    "closed_games", "players",  "rivals",  "ratings",
                                     "sanctions", "tournaments",  "entrants", "pairings"};

typedef enum { CUT_SHORT, ZEROED_PAGE, RANDOM_PAGE, FLIPPED_BITS, DAMAGES } Damage;

// The header stays, because without it the file cannot be told from another program's.
static size_t damage(char *bytes, size_t size, size_t used, uint64_t seed) {
    uint64_t random = seed;
    const size_t at = HEADER_BYTES + (size_t)random_below(&random, (int)(used - HEADER_BYTES));
    const size_t page = at - at % PAGE_BYTES;
    if (seed % DAMAGES == CUT_SHORT) return at;
    for (size_t i = page ? page : HEADER_BYTES;
         seed % DAMAGES != FLIPPED_BITS && i < page + PAGE_BYTES; i++)
        bytes[i] = (char)(seed % DAMAGES == ZEROED_PAGE ? 0 : random_next(&random));
    for (int i = 0; seed % DAMAGES == FLIPPED_BITS && i < 20; i++) {
        char *byte = &bytes[HEADER_BYTES + random_below(&random, (int)(used - HEADER_BYTES))];
        *byte = (char)(*byte ^ 1 << random_below(&random, 8));
    }
    return size;
}

TEST(whatever_the_damage_the_salvaged_file_is_sound_and_the_loss_is_named) {
    const char *seeds = getenv("TTT_SEEDS");
    fill();
    const size_t used = (size_t)query("games.db", "PRAGMA page_count") * PAGE_BYTES;
    const long last_round = query("games.db", "SELECT max(id) FROM rounds");
    for (uint64_t seed = 1; seed <= (seeds ? strtoull(seeds, NULL, 10) : 24); seed++) {
        size_t size = 0;
        char *bytes = read_file(scratch("games.db"), &size);
        const char *bad = format("bad-%d.db", (int)seed);
        const char *saved = format("saved-%d.db", (int)seed);
        write_file(scratch(bad), bytes, damage(bytes, size, used, seed));
        Process *salvage = admin(bad, "salvage", saved);
        REQUIRE(salvage->status == 0, "%s", err_of(salvage));
        if (admin(bad, "check", NULL)->status != 0)
            assert_contains(out_of(salvage), "Saved the rest");
        Process *check = admin(saved, "check", NULL);
        REQUIRE(check->status == 0 && admin(saved, "export", NULL)->status == 0, "%s: %s", saved,
                err_of(check));
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            const char *count = format("SELECT count(*) FROM %s", tables[i]);
            if (query(saved, count) >= query("games.db", count)) continue;
            // Flipped bits can hide rows from SQLite, and then only the damage can be named.
            const char *named =
                seed % DAMAGES == FLIPPED_BITS ? "damaged" : format(" of %s ", tables[i]);
            REQUIRE(strstr(out_of(salvage), named), "%s lost %s unsaid: %s", bad, tables[i],
                    out_of(salvage));
        }
        assert_ids_are_new(saved, last_round);
    }
}

TEST(check_export_and_salvage_agree_on_a_bad_row) {
    static const char *const changes[][3] = {
        {"rounds", "reason = 'lime'", "a bad value for reason"},
        {"rounds", "result = 'O_WIN'", "values that do not fit"},
        {"players", "sanction = 9", "a bad value for sanction"},
        {"ratings", "deviation = -1", "values that do not fit"},
        {"tournaments", "format = 'soundrobin'", "a bad value for format"},
        {"pairings", "wins = 'many'", "a bad value for wins"},
    };
    fill();
    size_t size = 0;
    const char *bytes = read_file(scratch("games.db"), &size);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *table = changes[i][0];
        const char *finding = format("of %s has %s", table, changes[i][2]);
        const char *bad = format("bad-%zu.db", i);
        write_file(scratch(bad), bytes, size);
        query(bad, format("UPDATE %s SET %s WHERE id = (SELECT min(id) FROM %s)", table,
                          changes[i][1], table));
        assert_contains(err_of(admin(bad, "check", NULL)), finding);
        Process *export = admin(bad, "export", NULL);
        assert_int_equal(export->status, strcmp(table, "rounds") == 0);
        assert_contains(out_of(export), "p59,p60");
        assert_contains(out_of(admin(bad, "salvage", format("%s.saved", bad))), finding);
    }
}

TEST(check_compares_the_totals_only_where_every_round_is_kept) {
    fill();
    assert_int_equal(admin("games.db", "backup", "copy.db")->status, 0);
    query("copy.db", "DELETE FROM rounds WHERE id = 30");
    assert_contains(err_of(admin("copy.db", "check", NULL)), "the totals of player p59");

    const long last_round = query("games.db", "SELECT max(id) FROM rounds");
    query("games.db", "UPDATE rounds SET ended_at = 0");
    const Server server = server_start(
        WORDS("--db", scratch("games.db"), "--keep-days", "1", "--log-level", "debug"));
    expect_err(server.process, "event=pruned");
    server_stop(server);
    assert_int_equal(
        query("games.db", format("SELECT count(*) FROM rounds WHERE id <= %ld", last_round)), 0);
    assert_int_equal(admin("games.db", "check", NULL)->status, 0);
    assert_ids_are_new("games.db", last_round);
}

TEST(ids_stay_used_when_their_counter_is_lost_with_every_row_that_had_them) {
    fill();
    const long last_round = query("games.db", "SELECT max(id) FROM rounds");
    for (const char *const *table =
             WORDS("meta", "journal", "players", "rounds", "closed_games", "rivals", "ratings");
         *table; table++)
        query("games.db", format("DELETE FROM %s", *table));
    assert_int_equal(admin("games.db", "salvage", "saved.db")->status, 0);
    assert_ids_are_new("saved.db", last_round);
}

TEST(ids_stay_used_when_an_older_backup_is_restored) {
    server_stop(start_on("games.db"));
    assert_int_equal(admin("games.db", "backup", "empty.db")->status, 0);
    fill();
    const long last_round = query("games.db", "SELECT max(id) FROM rounds");
    assert_int_equal(admin("games.db", "restore", "empty.db")->status, 0);
    assert_ids_are_new("games.db", last_round);
}

TEST(root_leaves_the_files_to_their_owner) {
    if (geteuid() != 0) skip();
    mkdir(scratch("service"), 0700);
    assert_int_equal(chown(scratch("service"), 4321, 4321), 0);
    for (int i = 0; i < 2; i++, unlink(scratch("service/games.db.lock"))) {
        assert_int_equal(
            process_run(
                WORDS(program("ttt-admin"), "--db", scratch("service/games.db"), "add", "Ann"), "")
                ->status,
            0);
        assert_int_equal(admin("service/games.db", "check", NULL)->status, 0);
        assert_string_equal(
            out_of(process_run(WORDS("find", scratch("service"), "!", "-uid", "4321"), "")), "");
    }
}

// Root may write anywhere, so the folder is mounted read-only in a namespace, where that is
// allowed.
TEST(a_stopped_database_is_read_in_a_read_only_folder) {
    const char *code = fill();
    const char *mount = format("mount --bind -o ro %s %s", scratch(""), scratch(""));
    if (process_run(WORDS("unshare", "-rm", "sh", "-c", mount), "")->status != 0) skip();
    const char *const *command =
        WORDS("unshare", "-rm", "sh", "-c", format("%s && exec \"$0\" \"$@\"", mount),
              program("ttt-admin"), "--db", scratch("games.db"));
    const char *const *const verbs[] = {WORDS("check"), WORDS("members"), WORDS("standings", code),
                                        WORDS("export")};
    const char *logged_game = NULL;
    for (int has_log = 0; has_log <= 1; has_log++) {
        Process *run = NULL;
        for (size_t i = 0; i < COUNT_OF(verbs); i++) {
            run = process_start(command, verbs[i], NULL);
            REQUIRE(process_wait(run) == 0, "%s", err_of(run));
        }
        if (has_log) assert_contains(out_of(run), logged_game);
        const Server server = start_on("games.db");
        Peer *peer = peer_dial(server.port);
        logged_game = field_of(peer_ask(peer, "NEW 3 vs=self", "OK NEW"), "game");
        peer_ask(peer, "DRAW", "OK DRAW");
        process_stop(server.process, SIGKILL);
        unlink(scratch("games.db-shm"));
        unlink(scratch("games.db.sock"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(whatever_the_damage_the_salvaged_file_is_sound_and_the_loss_is_named),
        CASE(check_export_and_salvage_agree_on_a_bad_row),
        CASE(check_compares_the_totals_only_where_every_round_is_kept),
        CASE(ids_stay_used_when_their_counter_is_lost_with_every_row_that_had_them),
        CASE(ids_stay_used_when_an_older_backup_is_restored),
        CASE(root_leaves_the_files_to_their_owner),
        CASE(a_stopped_database_is_read_in_a_read_only_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
