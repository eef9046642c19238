// The rule that keeps clear of SQLite's WAL-reset bug, watched from inside every checkpoint.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "server/store/checkpointer.h"
#include "tests/support/testing.h"

// Words of the log's index, as SQLite's "WAL-mode File Format" gives them.
enum { INDEX_BYTES = 32768, FRAMES_WORD = 4, COPIED_WORD = 24 };

static sqlite3 *writer;
static atomic_int passes, passes_on_a_copied_log, overlaps;
static atomic_bool is_in_pass, holds_pass;
static sem_t may_go_on;

static uint32_t index_word(sqlite3 *db, int word) {
    sqlite3_file *file = NULL;
    volatile void *index = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    file->pMethods->xShmMap(file, 0, INDEX_BYTES, 0, &index);
    return ((volatile uint32_t *)index)[word];
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __real_sqlite3_wal_checkpoint_v2(sqlite3 *db, const char *name, int mode, int *a, int *b);

int __wrap_sqlite3_wal_checkpoint_v2(sqlite3 *db, const char *name, int mode, int *a, int *b) {
    if (db == writer) {
        overlaps += is_in_pass;
        return __real_sqlite3_wal_checkpoint_v2(db, name, mode, a, b);
    }
    is_in_pass = true;
    if (holds_pass) sem_wait(&may_go_on);
    passes_on_a_copied_log += index_word(db, COPIED_WORD) == index_word(db, FRAMES_WORD);
    const int result = __real_sqlite3_wal_checkpoint_v2(db, name, mode, a, b);
    is_in_pass = false;
    passes++;
    return result;
}
// NOLINTEND(bugprone-reserved-identifier)

static void execute(const char *sql) {
    REQUIRE(sqlite3_exec(writer, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(writer));
}

static Checkpointer *start(void) {
    passes = passes_on_a_copied_log = overlaps = 0;
    sqlite3_open(scratch("log.db"), &writer);
    execute("PRAGMA page_size = 512; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE t (x)");
    static Turnstile readers = TURNSTILE_INITIALIZER;
    return checkpointer_start(writer, &readers);
}

static void commit(void) {
    execute("INSERT INTO t VALUES (zeroblob(5000))");
}

static void finish(Checkpointer *checkpointer) {
    checkpointer_stop(checkpointer);
    sqlite3_close(writer);
    assert_int_equal(passes_on_a_copied_log, 0);
    assert_int_equal(overlaps, 0);
}

TEST(no_pass_starts_on_a_log_that_a_commit_could_restart) {
    Checkpointer *checkpointer = start();
    holds_pass = true;
    while (!is_in_pass)
        commit();
    checkpointer_copy_now(checkpointer);
    holds_pass = false;
    sem_post(&may_go_on);
    finish(checkpointer);
    assert_int_equal(passes, 1);
}

TEST(under_constant_commits_the_log_restarts) {
    Checkpointer *checkpointer = start();
    for (int restarts = 0; restarts < 3;) {
        const uint32_t before = index_word(writer, FRAMES_WORD);
        commit();
        restarts += index_word(writer, FRAMES_WORD) < before;
    }
    finish(checkpointer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_pass_starts_on_a_log_that_a_commit_could_restart),
        CASE(under_constant_commits_the_log_restarts),
    };
    sem_init(&may_go_on, 0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
