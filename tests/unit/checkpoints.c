// Checkpoints, watched from inside SQLite: who runs them, and what happens when one fails.
#include <pthread.h>
#include <sqlite3.h>

#include "common/os/files.h"
#include "tests/support/query.h"
#include "tests/support/scene.h"

static pthread_t main_thread;
static int checkpoints;
static int strangers; // checkpoints on another thread, or on a connection that has written nothing
static bool fails_checkpoints;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __real_sqlite3_wal_checkpoint_v2(sqlite3 *db, const char *name, int mode, int *a, int *b);
int __wrap_sqlite3_wal_checkpoint_v2(sqlite3 *db, const char *name, int mode, int *a, int *b) {
    checkpoints++;
    strangers += !pthread_equal(pthread_self(), main_thread) || sqlite3_total_changes(db) == 0;
    return fails_checkpoints ? SQLITE_IOERR_FSYNC
                             : __real_sqlite3_wal_checkpoint_v2(db, name, mode, a, b);
}
// NOLINTEND(bugprone-reserved-identifier)

static void start_game(void) {
    checkpoints = strangers = 0;
    begin(scratch("games.db"));
    ask(&ann, "HELLO 1", "OK HELLO");
    ask(&ann, "NEW 3 vs=self", "OK NEW");
}

TEST(the_writer_alone_keeps_the_log_short) {
    start_game();
    long rounds = 0;
    for (; checkpoints < 3; rounds++) {
        ask(&ann, "RESIGN", "OK RESIGN");
        ask(&ann, "AGAIN", "OK AGAIN");
        assert_true(file_stamp(scratch("games.db-wal")).size < 3 << 20);
    }
    assert_int_equal(strangers, 0);
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), rounds);
}

TEST(after_a_failed_checkpoint_nothing_is_confirmed_until_one_works) {
    start_game();
    fails_checkpoints = true;
    const char *reply = NULL;
    while (checkpoints == 0) {
        send_text(&ann, "NAME Ann\n");
        pass(0);
        reply = next_reply(&ann);
    }
    assert_line(reply, "ERR STORAGE");
    ask(&ann, "1,1", "ERR STORAGE");
    assert_false(store_is_writable(rig.store));
    fails_checkpoints = false;
    assert_true(store_is_writable(rig.store));
    ask(&ann, "1,1", "OK MOVE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_writer_alone_keeps_the_log_short),
        CASE(after_a_failed_checkpoint_nothing_is_confirmed_until_one_works),
    };
    main_thread = pthread_self();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
