// Files that are deleted, replaced or damaged, and what the server and ttt-admin make of them.
#include <signal.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "tests/support/peer.h"
#include "tests/support/query.h"

static Server start_stored(const char *name) {
    return server_start(WORDS("--db", scratch(name), "--log-level", "warn"));
}

static Process *admin(const char *verb, const char *file) {
    return process_run(
        WORDS(program("ttt-admin"), "--db", scratch("games.db"), verb, file ? scratch(file) : NULL),
        "");
}

static const char *refusal(void) {
    Process *server =
        process_run(WORDS(program("ttt-server"), "--port", "0", "--db", scratch("games.db")), "");
    assert_int_equal(server->status, 1);
    return err_of(server);
}

// Three commits: the game, and each move.
static Peer *play_alone(Server server) {
    Peer *peer = peer_dial(server.port);
    peer_ask(peer, "NEW 3 vs=self", "OK NEW");
    peer_ask(peer, "0,0", "OK MOVE");
    peer_ask(peer, "1,1", "OK MOVE");
    return peer;
}

static void assert_moves(Server server, const Peer *peer, const char *moves) {
    peer_ask(peer_dial(server.port), format("RESUME %s", peer->token),
             format("OK RESUME moves=\"%s\"", moves));
}

TEST(a_file_that_is_deleted_or_replaced_is_put_back) {
    for (const char *const *suffix = WORDS("", "-wal", "-shm", ".lock"); *suffix; suffix++) {
        for (int is_replaced = 0; is_replaced <= 1; is_replaced++, tidy_up(NULL)) {
            const Server server = start_stored("games.db");
            Peer *peer = play_alone(server);
            const char *path = scratch(format("games.db%s", *suffix));
            write_file(scratch("other"), "theirs", 6);
            assert_int_equal(is_replaced ? rename(scratch("other"), path) : unlink(path), 0);
            const char *aside =
                field_of(format("OK X %s", expect_err(server.process, "event=database_put_back")),
                         "moved_aside");
            if (is_replaced && !**suffix) assert_string_equal(read_file(aside, NULL), "theirs");
            peer_ask(peer, "2,2", "OK MOVE");
            peer_ask(peer, format("REPLAY %s", peer->game), "OK REPLAY");
            assert_contains(refusal(), "another ttt-server");
            process_stop(server.process, SIGKILL);
            assert_moves(start_stored("games.db"), peer, "0,0 1,1 2,2");
        }
    }
}

TEST(while_it_cannot_be_put_back_nothing_is_confirmed) {
    mkdir(scratch("folder"), 0700);
    const Server server = start_stored("folder/games.db");
    Peer *peer = play_alone(server);
    rename(scratch("folder"), scratch("moved"));
    peer_ask(peer, "2,2", "ERR STORAGE");
    expect_err(server.process, "cannot be put back");
    mkdir(scratch("folder"), 0700);
    expect_err(server.process, "event=storage_recovered");
    peer_ask(peer, "2,0", "OK MOVE");
    process_stop(server.process, SIGKILL);
    assert_moves(start_stored("folder/games.db"), peer, "0,0 1,1 2,0");
}

TEST(a_file_that_is_overwritten_in_place_confirms_nothing) {
    for (const char *const *name = WORDS("games.db", "games.db-wal"); *name; name++) {
        const Server server = start_stored("games.db");
        Peer *peer = play_alone(server);
        assert_int_equal(truncate(scratch(*name), 0), 0);
        peer_ask(peer, "2,2", "ERR STORAGE");
        expect_err(server.process, "another program wrote to the database");
        tidy_up(NULL);
    }
}

TEST(an_emptied_or_missing_file_is_refused_and_its_log_kept) {
    const Server server = start_stored("games.db");
    play_alone(server);
    process_stop(server.process, SIGKILL);
    const FileStamp log = file_stamp(scratch("games.db-wal"));
    write_file(scratch("games.db"), "", 0);
    assert_contains(refusal(), "cut to 0 bytes");
    unlink(scratch("games.db"));
    assert_contains(refusal(), "its -wal file is still there");
    assert_true(file_is_unchanged(file_stamp(scratch("games.db-wal")), log));
    unlink(scratch("games.db-wal"));
    server_stop(start_stored("games.db"));
    write_file(scratch("games.db"), "", 0);
    assert_contains(refusal(), "ttt-admin restore");
    write_file(scratch("new.db"), "", 0);
    start_stored("new.db");
}

// Rows 1 to 9, of which 3, 6 and 9 are the latest of their games.
TEST(any_one_bad_row_is_harmless_or_is_refused_and_salvaged) {
    const char *const *damages =
        WORDS("DELETE FROM journal", "UPDATE journal SET entries = zeroblob(length(entries))");
    for (int i = 0; i < 18; i++, tidy_up(NULL)) {
        const int row = 1 + i % 9;
        Server server = start_stored("games.db");
        Peer *peers[3];
        for (int game = 0; game < 3; game++)
            peers[game] = play_alone(server);
        server_stop(server);
        query("games.db", format("%s WHERE sequence = %d", damages[i / 9], row));
        const bool is_needed = row % 3 == 0;
        assert_int_equal(admin("check", NULL)->status, is_needed);
        if (is_needed) {
            assert_contains(refusal(), format("journal row %d is missing or unreadable", row));
            assert_contains(out_of(admin("salvage", "saved.db")),
                            format("Game %s has lost its latest", peers[row / 3 - 1]->game));
            assert_int_equal(admin("restore", "saved.db")->status, 0);
        }
        server = start_stored("games.db");
        for (int game = 0; game < 3; game++)
            assert_moves(server, peers[game], row == 3 * game + 3 ? "0,0" : "0,0 1,1");
    }
}

TEST(salvage_reads_around_a_bad_page_of_the_history) {
    const Server server = start_stored("games.db");
    Peer *peer = play_alone(server);
    peer_send(peer, format("HELLO 1\n%sPING", repeat("DRAW\nAGAIN\n", 300)));
    peer_expect(peer, "OK PING");
    server_stop(server);
    const long page = query("games.db", "SELECT pageno FROM dbstat WHERE name = 'rounds' "
                                        "AND pagetype = 'leaf' LIMIT 1 OFFSET 3");
    size_t size = 0;
    char *bytes = read_file(scratch("games.db"), &size);
    memset(bytes + (page - 1) * 2048, 0x55, 2048);
    write_file(scratch("games.db"), bytes, size);
    assert_int_equal(admin("check", NULL)->status, 1);
    assert_int_equal(admin("backup", "copy.db")->status, 1);
    assert_contains(out_of(admin("salvage", "saved.db")), "Rows of rounds with ids");
    assert_in_range(query("saved.db", "SELECT count(*) FROM rounds"), 260, 299);
    assert_int_equal(query("saved.db", "SELECT max(id) FROM rounds"), 300);
    assert_moves(start_stored("saved.db"), peer, "");
    assert_contains(err_of(admin("salvage", "saved.db")), "exists");
}

TEST(backups_are_private_repeatable_and_restored_to_the_owner) {
    Server server = start_stored("games.db");
    Peer *peer = play_alone(server);
    Peer *busy = play_alone(server);
    for (int i = 0; i < 3; i++) {
        peer_send(busy, format("HELLO 1\n%sPING", repeat("DRAW\nAGAIN\n", 500)));
        assert_int_equal(admin("backup", "copy.db")->status, 0);
        peer_expect(busy, "OK PING");
    }
    peer_ask(peer, "2,2", "OK MOVE");
    write_file(scratch("notes"), "mine", 4);
    assert_contains(err_of(admin("backup", "notes")), "no earlier backup");
    assert_contains(err_of(admin("backup", "games.db")), "the database itself");
    assert_contains(err_of(admin("restore", "copy.db")), "Stop it first");
    process_stop(server.process, SIGKILL);
    assert_contains(err_of(admin("restore", "notes")), "not a ttt database");

    const uid_t owner = geteuid() == 0 ? 4321 : geteuid();
    assert_int_equal(chown(scratch("games.db"), owner, (gid_t)-1), 0);
    Process *restore = admin("restore", "copy.db");
    struct stat file;
    assert_true(stat(scratch("copy.db"), &file) == 0 && (file.st_mode & 0777) == 0600);
    assert_true(stat(scratch("games.db"), &file) == 0 && file.st_uid == owner);
    assert_true(stat(scratch("games.db.lock"), &file) == 0 && file.st_uid == owner);
    assert_moves(start_stored("games.db"), peer, "0,0 1,1");
    const char *aside = strstr(out_of(restore), "games.db.replaced");
    assert_moves(start_stored(format("%.*s", (int)strcspn(aside, "\n") - 1, aside)), peer,
                 "0,0 1,1 2,2");
}

TEST(the_log_shrinks_after_a_long_read) {
    enum { LIMIT = 16 << 20 };
    Peer *peer = play_alone(start_stored("games.db"));
    sqlite3 *reader = NULL;
    sqlite3_open_v2(scratch("games.db"), &reader, SQLITE_OPEN_READONLY, NULL);
    sqlite3_exec(reader, "BEGIN; SELECT * FROM meta", NULL, NULL, NULL);
    while (file_stamp(scratch("games.db-wal")).size <= LIMIT)
        peer_ask(peer, "NAME Ann", "OK NAME");
    sqlite3_close(reader);
    const int64_t give_up_ms = monotonic_ms() + PATIENCE_MS;
    while (file_stamp(scratch("games.db-wal")).size > LIMIT) {
        peer_ask(peer, "PING", "OK PING");
        REQUIRE(monotonic_ms() < give_up_ms, "the log stays large");
    }
}

TEST(rounds_dated_in_the_future_do_not_stop_pruning) {
    Server server = start_stored("games.db");
    Peer *peer = play_alone(server);
    peer_send(peer, format("HELLO 1\n%sPING", repeat("DRAW\nAGAIN\n", 1200)));
    peer_expect(peer, "OK PING");
    server_stop(server);
    query("games.db", "UPDATE rounds SET ended_at = iif(id <= 600, 9999999999, 0)");
    server = server_start(
        WORDS("--db", scratch("games.db"), "--keep-days", "1", "--log-level", "debug"));
    expect_err(server.process, "event=pruned");
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), 600);
}

// SQLite would take the old log for the new file's, and apply it.
TEST(a_backup_keeps_a_log_that_has_lost_its_database) {
    Server tried = start_stored("copy.db");
    play_alone(tried);
    process_stop(tried.process, SIGKILL);
    remove(scratch("copy.db"));
    const Peer *peer = play_alone(start_stored("games.db"));
    assert_int_equal(admin("backup", "copy.db")->status, 1);
    remove(scratch("copy.db-wal"));
    assert_int_equal(admin("backup", "copy.db")->status, 0);
    assert_moves(start_stored("copy.db"), peer, "0,0 1,1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_file_that_is_deleted_or_replaced_is_put_back),
        CASE(while_it_cannot_be_put_back_nothing_is_confirmed),
        CASE(a_file_that_is_overwritten_in_place_confirms_nothing),
        CASE(an_emptied_or_missing_file_is_refused_and_its_log_kept),
        CASE(any_one_bad_row_is_harmless_or_is_refused_and_salvaged),
        CASE(salvage_reads_around_a_bad_page_of_the_history),
        CASE(backups_are_private_repeatable_and_restored_to_the_owner),
        CASE(the_log_shrinks_after_a_long_read),
        CASE(rounds_dated_in_the_future_do_not_stop_pruning),
        CASE(a_backup_keeps_a_log_that_has_lost_its_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
