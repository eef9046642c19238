// The database under the real server: kills, full disks, backups, and files that it must refuse.
#include <signal.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/random.h"
#include "server/store/store.h"
#include "tests/support/peer.h"
#include "tests/support/query.h"

static Server start_stored(const char *name) {
    return server_start(WORDS("--db", scratch(name), "--log-level", "warn"));
}

// Each game plays the same round over and over, so how far it has got is one number.
enum { GAMES = 30, STEPS_A_ROUND = 6, BURST = 200 };
static const char *const steps[STEPS_A_ROUND] = {"0,0", "1,0", "0,1", "1,1", "0,2", "AGAIN"};

static long progress_of(const char *snapshot) {
    return (strtol(field_of(snapshot, "round"), NULL, 10) - 1) * STEPS_A_ROUND +
           (long)(strlen(field_of(snapshot, "moves")) + 1) / 4;
}

static bool count_confirmation(Peer *peer, long *confirmed) {
    const char *line = peer_read_line(peer);
    if (line) assert_int_not_equal(line[0], 'E');
    *confirmed += line && line[0] == 'O';
    return line != NULL;
}

TEST(no_confirmed_move_is_lost_to_sigkill) {
    uint64_t random_state = 6;
    const char *tokens[GAMES] = {0};
    long confirmed[GAMES] = {0};
    int cut_short = 0;
    for (int kills = 0; kills <= 20; kills++) {
        const Server server = start_stored("games.db");
        Peer *peers[GAMES];
        long wanted[GAMES];
        for (int i = 0; i < GAMES; i++) {
            peer_ask(peers[i] = peer_dial(server.port), "HELLO 1", "OK HELLO");
            if (!tokens[i])
                tokens[i] = field_of(peer_ask(peers[i], "NEW 3 vs=self", "OK NEW"), "token");
            const char *snapshot =
                peer_ask(peers[i], kills == 0 ? "STATE" : format("RESUME %s", tokens[i]),
                         kills == 0 ? "OK STATE" : "OK RESUME");
            assert_true(progress_of(snapshot) >= confirmed[i]);
            confirmed[i] = progress_of(snapshot);
            wanted[i] = confirmed[i] + BURST;
        }
        const int watched = random_below(&random_state, GAMES / 2);
        for (int i = 0; i < GAMES && kills < 20; i++)
            for (long step = confirmed[i]; step < wanted[i]; step++)
                peer_send(peers[i], steps[step % STEPS_A_ROUND]);
        for (int lines = kills < 20 ? random_below(&random_state, BURST) : 0; lines > 0; lines--)
            count_confirmation(peers[watched], &confirmed[watched]);
        process_stop(server.process, SIGKILL);
        for (int i = 0; i < GAMES; i++) {
            while (count_confirmation(peers[i], &confirmed[i])) {
            }
            cut_short += kills < 20 && confirmed[i] < wanted[i];
            peer_close(peers[i]);
        }
    }
    long rounds = 0;
    for (int i = 0; i < GAMES; i++)
        rounds += (confirmed[i] + 1) / STEPS_A_ROUND;
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), rounds);
    assert_true(cut_short > 0); // or no kill came in the middle of anything
}

static void limit_file_size(Server server, const char *bytes) {
    const char *const *command =
        WORDS("prlimit", format("--fsize=%s:", bytes), format("--pid=%d", server.process->pid));
    assert_int_equal(process_run(command, "")->status, 0);
}

TEST(on_a_full_disk_changes_wait_and_queries_work) {
    Server server = start_stored("games.db");
    const Pair pair = pair_start(server, "3");
    peer_ask(pair.x, "0,0", "OK MOVE");
    limit_file_size(server, "1");
    peer_ask(pair.o, "1,1", "ERR STORAGE");
    assert_contains(expect_err(server.process, "level=error event=storage_failed"), "cause=");
    peer_ask(pair.x, "STATE", "OK STATE moves=0,0");
    peer_ask(pair.x, format("REPLAY %s", pair.x->game), "OK REPLAY");
    limit_file_size(server, "unlimited");
    expect_err(server.process, "event=storage_recovered");
    peer_ask(pair.o, "2,2", "OK MOVE");
    process_stop(server.process, SIGKILL);
    server = start_stored("games.db");
    peer_ask(peer_dial(server.port), format("RESUME %s", pair.x->token),
             "OK RESUME moves=\"0,0 2,2\"");
}

// The disk is a tmpfs in a mount namespace of the server's own, where the system allows one.
TEST(a_small_disk_is_used_up_before_anything_is_refused) {
    mkdir(scratch("disk"), 0700);
    const char *mount = format("mount -t tmpfs -o size=1m small %s", scratch("disk"));
    if (process_run(WORDS("unshare", "-rm", "sh", "-c", mount), "")->status != 0) skip();
    const Server server = server_await(process_start(
        WORDS("unshare", "-rm", "sh", "-c", format("%s && exec \"$0\" \"$@\"", mount),
              program("ttt-server")),
        WORDS("--port", "0", "--db", scratch("disk/games.db"), "--log-level", "warn"), NULL));
    Peer *peer = peer_dial(server.port);
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_ask(peer, format("NAME %s", repeat("🙂", 32)), "OK NAME");
    peer_ask(peer, "NEW 3 vs=self", "OK NEW");
    const char *reply = "OK";
    for (int i = 0; reply[0] == 'O'; i++) {
        peer_send(peer, i % 2 ? "AGAIN" : "RESIGN");
        while ((reply = peer_read_line(peer))[0] == '*') {
        }
    }
    assert_line(reply, "ERR STORAGE");
    const char *file = format("/proc/%d/root%s", server.process->pid, scratch("disk/games.db"));
    assert_true(file_stamp(file).size >= 896 * 1024);
    server_stop(server);
    assert_lacks(err_of(server.process), "checkpoint_failed");
}

static void assert_refused(const char *name, const char *cause) {
    size_t size = 0;
    size_t size_after = 0;
    const char *before = read_file(scratch(name), &size);
    Process *server =
        process_run(WORDS(program("ttt-server"), "--port", "0", "--db", scratch(name)), "");
    assert_int_equal(server->status, 1);
    assert_contains(err_of(server), scratch(name));
    assert_contains(err_of(server), cause);
    const char *after = read_file(scratch(name), &size_after);
    assert_int_equal(size_after, size);
    assert_memory_equal(after, before, size);
}

static void copy_fixture(const char *name, size_t most) {
    size_t size = 0;
    const char *bytes = read_file(SOURCE_DIR "/tests/fixtures/format-1.db", &size);
    write_file(scratch(name), bytes, size < most ? size : most);
}

TEST(an_unusable_file_is_refused_and_left_untouched) {
    write_file(scratch("notes.txt"), "my notes\n", 9);
    assert_refused("notes.txt", "not a ttt database");
    query("other.db", "CREATE TABLE theirs (x)");
    assert_refused("other.db", "another program's");
    copy_fixture("newer.db", SIZE_MAX);
    query("newer.db", "PRAGMA user_version = 99");
    assert_refused("newer.db", "newer ttt-server");
    copy_fixture("stub.db", 50);
    assert_refused("stub.db", "damaged");
    copy_fixture("cut.db", 3000);
    assert_refused("cut.db", "damaged");
    copy_fixture("flipped.db", SIZE_MAX);
    query("flipped.db", "UPDATE journal SET entries = CAST(replace(entries, 'Bob', 'Rob') AS "
                        "BLOB)");
    assert_refused("flipped.db", "damaged (journal row");
    start_stored("busy.db");
    assert_refused("busy.db", "another ttt-server is using it");
}

TEST(a_backup_of_a_running_server_is_whole_and_holds_no_token) {
    const Pair pair = pair_start(start_stored("games.db"), "3");
    pair_play(pair.x, pair.o, "0,0 1,1");
    query("games.db", format("VACUUM INTO '%s'", scratch("backup.db")));
    peer_ask(pair.x, "2,2", "OK MOVE");
    assert_int_equal(query("backup.db", format("SELECT count(*) FROM journal WHERE instr(entries, "
                                               "CAST('%s' AS BLOB)) OR instr(entries, x'%s')",
                                               pair.x->token, pair.x->token)),
                     0);
    peer_ask(peer_dial(start_stored("backup.db").port), format("RESUME %s", pair.x->token),
             "OK RESUME moves=\"0,0 1,1\"");
}

TEST(old_history_is_pruned_only_when_asked) {
    copy_fixture("games.db", SIZE_MAX);
    query("games.db",
          "UPDATE rounds SET ended_at = strftime('%s') - 86400 * CASE id WHEN 3 THEN 1 ELSE 3 END");
    server_stop(start_stored("games.db"));
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), 3);
    server_stop(
        server_start(WORDS("--db", scratch("games.db"), "--keep-days", "2", "--sync", "full")));
    assert_int_equal(query("games.db", "SELECT sum(id) FROM rounds"), 3);
    assert_int_equal(query("games.db", "SELECT count(*) FROM closed_games"), 0);
}

TEST(a_prune_that_fails_is_logged) {
    copy_fixture("games.db", SIZE_MAX);
    query("games.db", "UPDATE rounds SET ended_at = 0");
    query("games.db",
          "CREATE TRIGGER no BEFORE DELETE ON rounds BEGIN SELECT raise(ABORT, 'not today'); END");
    const Server server = server_start(WORDS("--db", scratch("games.db"), "--keep-days", "1"));
    expect_err(server.process, "event=prune_failed cause=\"not today\"");
}

TEST(damaged_history_fails_only_its_replay) {
    const Pair pair = pair_start(start_stored("games.db"), "3");
    pair_play(pair.x, pair.o, X_WINS);
    query("games.db", "UPDATE rounds SET moves = '9,9'");
    peer_ask(pair.x, format("REPLAY %s", pair.x->game), "ERR STORAGE");
    peer_ask(pair.x, "AGAIN", "OK AGAIN");
}

static int chosen_sync;

static int note_synchronous(unsigned event, void *context, void *statement, void *text) {
    (void)event, (void)context, (void)statement;
    const char *level = strstr(text, "PRAGMA synchronous = ");
    if (level) chosen_sync = strstr(level, "FULL") ? SYNC_FULL : SYNC_NORMAL;
    return 0;
}

static int trace_connection(sqlite3 *db, char **error, const void *api) {
    (void)error, (void)api;
    return sqlite3_trace_v2(db, SQLITE_TRACE_STMT, note_synchronous, NULL);
}

TEST(sync_full_reaches_sqlite) {
    const CoreConfig config = core_default_config();
    sqlite3_auto_extension((void (*)(void))trace_connection);
    for (Sync sync = SYNC_FULL; sync <= SYNC_NORMAL; sync++) {
        Problem problem;
        Core *core = core_new(&config, (RandomSource){.fill = random_bytes_callback});
        chosen_sync = -1;
        store_close(store_open(scratch("games.db"), sync, core, &problem));
        core_free(core);
        assert_int_equal(chosen_sync, sync);
    }
    sqlite3_reset_auto_extension();
}

TEST(the_journal_stays_small_and_keeps_idle_games) {
    Server server = start_stored("games.db");
    const Pair idle = pair_start(server, "3");
    const Pair busy = pair_start(server, "3");
    peer_ask(idle.x, "1,1", "OK MOVE");
    for (int i = 0; i < 12000; i++)
        peer_ask(busy.x, "NAME Ann", "OK NAME");
    process_stop(server.process, SIGKILL);
    assert_in_range(query("games.db", "SELECT count(*) FROM journal"), 1, 3000);
    server = start_stored("games.db");
    peer_ask(peer_dial(server.port), format("RESUME %s", idle.o->token), "OK RESUME moves=1,1");
}

TEST(by_default_a_fixed_port_has_a_private_file_in_the_state_folder) {
    const Server first = server_start(NO_WORDS);
    assert_contains(out_of(first.process), "not saved");
    server_stop(first);
    const Server second = server_start(WORDS("--port", format("%d", first.port)));
    struct stat file;
    assert_int_equal(stat(scratch(format("ttt/server-%d.db", second.port)), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_confirmed_move_is_lost_to_sigkill),
        CASE(on_a_full_disk_changes_wait_and_queries_work),
        CASE(a_small_disk_is_used_up_before_anything_is_refused),
        CASE(an_unusable_file_is_refused_and_left_untouched),
        CASE(a_backup_of_a_running_server_is_whole_and_holds_no_token),
        CASE(old_history_is_pruned_only_when_asked),
        CASE(a_prune_that_fails_is_logged),
        CASE(damaged_history_fails_only_its_replay),
        CASE(sync_full_reaches_sqlite),
        CASE(the_journal_stays_small_and_keeps_idle_games),
        CASE(by_default_a_fixed_port_has_a_private_file_in_the_state_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
