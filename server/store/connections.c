#include "server/store/connections.h"

#include "server/store/migrations.h"
#include "server/store/tables/schema.h"

enum {
    CHECKPOINT_AT_PAGES = 1024,
    GROWTH_STEP_BYTES = 64 * 1024,
    // Waiting for another program's lock holds up every game.
    BUSY_TIMEOUT_MS = 20,
};

static bool read_history(History *history, Query *query) {
    Connections *self = CONTAINER_OF(history, Connections, history);
    turnstile_enter(&self->turnstile);
    sql_run(self->history_sql, "BEGIN", NULL);
    query_run(self->history_sql, query);
    const bool is_read = sql_finish(self->history_sql, NULL);
    turnstile_leave(&self->turnstile);
    return is_read;
}

void connections_init(Connections *self, bool is_in_memory) {
    *self = (Connections){.database.lock_fd = -1,
                          .history_sql = is_in_memory ? &self->writer : &self->reader_sql,
                          .history = {read_history},
                          .turnstile = TURNSTILE_INITIALIZER};
}

static void open_connection(const Connections *self, Sql *sql, int flags) {
    sql_open(sql, self->database.path, flags);
    // Commits mostly append, and the system caches the file, so a large cache would be waste.
    sql_script(sql, "PRAGMA cache_size = 32; PRAGMA cache_spill = OFF");
}

void connections_open_writer(Connections *self) {
    open_connection(self, &self->writer, SQLITE_OPEN_READWRITE);
    pruning_prepare(&self->writer, self->core);
}

FileStamp connections_stamp(const Connections *self, const char *suffix) {
    return file_stamp(database_sibling(&self->database, suffix).text);
}

static int note_log_length(void *context, sqlite3 *writer UNUSED, const char *name UNUSED,
                           int pages) {
    ((Connections *)context)->log_pages = pages;
    return SQLITE_OK;
}

bool connections_begin_writing(Connections *self, Problem *problem) {
    Sql *sql = &self->writer;
    // Debian's SQLite would overwrite every trimmed journal page with zeros. On macOS, a sync
    // reaches the disk only with fullfsync.
    sql_script(sql, "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF");
    sql_script(sql, self->sync == SYNC_FULL ? "PRAGMA synchronous = FULL"
                                            : "PRAGMA synchronous = NORMAL");
    // These queries open the log now, before clients can use up the descriptors.
    migrations_read_version(sql);
    self->page_bytes = sql_number(sql, "PRAGMA page_size", NULL);
    if (!sql_finish(sql, problem)) return false;
    open_connection(self, &self->reader_sql, SQLITE_OPEN_READONLY);
    sql_script(&self->reader_sql,
               "PRAGMA cache_size = 256"); // a listing reads one page for each row
    migrations_read_version(&self->reader_sql);
    if (!sql_finish(&self->reader_sql, problem)) return false;

    sqlite3_busy_timeout(sql->db, BUSY_TIMEOUT_MS);
    sqlite3_wal_hook(sql->db, note_log_length, self);
    // SQLite ignores the size hint in reserve_room unless it has a chunk size.
    sqlite3_file_control(sql->db, "main", SQLITE_FCNTL_CHUNK_SIZE, &(int){GROWTH_STEP_BYTES});
    self->main = connections_stamp(self, "");
    self->log = connections_stamp(self, "-wal");
    self->log_index = connections_stamp(self, "-shm");
    self->lock = connections_stamp(self, ".lock");
    self->is_writing = true;
    return true;
}

// Call this after writing to a file, so that the change is not taken for another program's.
static void note_own_change(const Connections *self, const char *suffix, FileStamp *ours) {
    const FileStamp found = connections_stamp(self, suffix);
    if (file_is_same(found, *ours)) *ours = found;
}

// The history reader waits meanwhile, because a running query keeps the log from being reused.
static void checkpoint(Connections *self, int mode) {
    Sql *sql = &self->writer;
    turnstile_enter(&self->turnstile);
    sqlite3_busy_timeout(sql->db, 0);
    const int result = sqlite3_wal_checkpoint_v2(sql->db, "main", mode, NULL, NULL);
    if (result == SQLITE_BUSY || sql_check(sql, result)) self->log_pages = 0;
    sqlite3_busy_timeout(sql->db, BUSY_TIMEOUT_MS);
    turnstile_leave(&self->turnstile);
    note_own_change(self, "", &self->main);
    note_own_change(self, "-wal", &self->log);
}

bool connections_empty_log(Connections *self, Problem *problem) {
    checkpoint(self, SQLITE_CHECKPOINT_TRUNCATE);
    return sql_finish(&self->writer, problem);
}

void connections_begin(Connections *self) {
    if (self->log_pages >= CHECKPOINT_AT_PAGES) checkpoint(self, SQLITE_CHECKPOINT_PASSIVE);
    sql_run(&self->writer, "BEGIN IMMEDIATE", NULL);
}

// Grows the main file to the size that this transaction gives the database. A checkpoint then
// needs no further room, so the log can always be emptied, however full the disk is.
static void reserve_room(Connections *self) {
    Sql *sql = &self->writer;
    sqlite3_int64 bytes = sql_number(sql, "PRAGMA page_count", NULL) * self->page_bytes;
    if (bytes <= self->main.size) return;
    if (sqlite3_file_control(sql->db, "main", SQLITE_FCNTL_SIZE_HINT, &bytes) != SQLITE_OK) {
        sql_fail(sql, "the file cannot grow. The disk is probably full");
        sql->error_code = SQLITE_FULL;
    }
    note_own_change(self, "", &self->main);
}

bool connections_commit(Connections *self, Problem *problem) {
    reserve_room(self);
    const bool is_done = sql_finish(&self->writer, problem);
    note_own_change(self, "-wal", &self->log);
    return is_done;
}

void connections_close(Connections *self) {
    self->is_writing = false;
    self->log_pages = 0;
    sql_close(&self->reader_sql);
    sql_close(&self->writer);
}
