// SQLite goes on writing to a file that no longer has a name, so moves would be
// confirmed and then be gone after a restart.
//
// So before each commit, and on a timer, the files are compared with how we left them.
// - One that was deleted or replaced is still whole behind our descriptors. So the database is
//   copied from there and put back. Whatever had taken its place is moved aside, not deleted.
// - One that was written to in place may be fine, as after a query with sqlite3. It is checked in
//   full, and if it has lost anything, nothing more is stored.
#include "server/store/connections.h"

#include "common/os/log.h"
#include "common/os/system.h"
#include "server/store/journal/journal_table.h"

enum { RETRY_AFTER_MS = 900 };

static bool check_contents(Connections *connections, uint64_t sequence, Problem *problem) {
    Sql *sql = &connections->writer;
    JournalScan scan = {0};
    Problem cause;
    sqlite3_db_release_memory(sql->db); // the cache would hide what has changed
    sql_run(sql, "BEGIN", NULL);
    if (!sql_number(sql, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL))
        sql_fail_as_damaged(sql, "its pages do not fit together");
    journal_table_scan(sql, &scan);
    journal_scan_require_whole(&scan, sql);
    if (scan.sequence != sequence) sql_fail_as_damaged(sql, "it is not as the server left it");
    journal_scan_free(&scan);
    return sql_finish(sql, &cause) ||
           FAIL(problem, "another program wrote to the database, and %.400s", cause.text);
}

// Copies page for page, so that the old log still fits the copy if a crash leaves the two together.
static bool copy_database(const Connections *connections, const char *path, Problem *problem) {
    unlink(path);
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0) return FAIL(problem, "%s", strerror(errno));
    close(fd);
    Sql copy;
    sql_open(&copy, path, SQLITE_OPEN_READWRITE);
    sql_script(&copy, "PRAGMA journal_mode = OFF");
    sqlite3_backup *backup =
        copy.has_failed ? NULL
                        : sqlite3_backup_init(copy.db, "main", connections->writer.db, "main");
    const int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE) sql_fail(&copy, "%s", sqlite3_errstr(result));
    const bool is_copied = sql_finish(&copy, problem);
    sql_close(&copy);
    return is_copied;
}

static bool reopen(Connections *connections, Problem *problem) {
    turnstile_enter(&connections->turnstile);
    connections_close(connections);
    database_remove_log(&connections->database);
    connections_open_writer(connections);
    const bool is_open = connections_begin_writing(connections, problem);
    turnstile_leave(&connections->turnstile);
    return is_open;
}

static bool is_other_file(FileStamp found, FileStamp ours) {
    return found.exists && !file_is_same(found, ours);
}

static bool put_back(Connections *connections, Problem *problem) {
    Database *database = &connections->database;
    if (!file_is_same(connections_stamp(connections, ".lock"), connections->lock)) {
        if (!database_lock(database, problem)) return false;
        connections->lock = connections_stamp(connections, ".lock");
    }
    const Path copy = database_sibling(database, ".new");
    const bool has_other_main =
        is_other_file(connections_stamp(connections, ""), connections->main);
    const bool has_other_log =
        is_other_file(connections_stamp(connections, "-wal"), connections->log);
    Path aside = {"none"};
    if (!copy_database(connections, copy.text, problem) ||
        !database_move_aside(database, has_other_main, has_other_log, &aside, problem) ||
        !(file_replace(copy.text, database->path) || FAIL(problem, "%s", strerror(errno)))) {
        unlink(copy.text);
        return false;
    }
    log_event(LOG_WARN, "database_put_back", "path", database->path, "moved_aside", aside.text,
              NULL);
    return reopen(connections, problem);
}

static bool check(Connections *connections, uint64_t sequence, bool is_thorough, Problem *problem) {
    if (!connections->is_writing) return reopen(connections, problem);
    const FileStamp main = connections_stamp(connections, "");
    const FileStamp log = connections_stamp(connections, "-wal");
    const bool has_main = file_is_same(main, connections->main);
    const bool has_log = file_is_same(log, connections->log);
    if ((has_main && !file_is_unchanged(main, connections->main)) ||
        (has_log && !file_is_unchanged(log, connections->log))) {
        if (!check_contents(connections, sequence, problem)) return false;
        if (has_main) connections->main = main;
        if (has_log) connections->log = log;
    }
    if (has_main && has_log &&
        (!is_thorough ||
         (file_is_same(connections_stamp(connections, "-shm"), connections->log_index) &&
          file_is_same(connections_stamp(connections, ".lock"), connections->lock))))
        return true;
    Problem cause;
    return put_back(connections, &cause) ||
           FAIL(problem, "its files were deleted or replaced, and cannot be put back: %.400s",
                cause.text);
}

bool file_watch_check(FileWatch *watch, Connections *connections, uint64_t sequence,
                      bool is_thorough, Problem *problem) {
    const bool has_failed = watch->retry_at_ms != 0;
    if (!has_failed || monotonic_ms() >= watch->retry_at_ms) {
        const bool is_ok = check(connections, sequence, is_thorough || has_failed, &watch->failure);
        watch->retry_at_ms = is_ok ? 0 : monotonic_ms() + RETRY_AFTER_MS;
    }
    if (watch->retry_at_ms && problem) *problem = watch->failure;
    return !watch->retry_at_ms;
}
