#include "server/store/connections.h"

#include <stdio.h>

#include "server/store/migrations.h"
#include "server/store/player_tables.h"

static void open_connection(const Connections *self, Sql *sql) {
    sql_open(sql, self->database.path, SQLITE_OPEN_READWRITE);
    // Commits mostly append, and the system caches the file, so a large cache would be waste.
    sql_script(sql, "PRAGMA cache_size = 32; PRAGMA cache_spill = OFF");
}

void connections_open_writer(Connections *self) {
    open_connection(self, &self->writer);
    player_tables_prepare(&self->writer, self->core);
}

FileStamp connections_stamp(const Connections *self, const char *suffix) {
    return file_stamp(database_sibling(&self->database, suffix).text);
}

bool connections_begin_writing(Connections *self, Problem *problem) {
    Sql *sql = &self->writer;
    // Debian's SQLite would overwrite every trimmed journal page with zeros.
    char settings[160];
    snprintf(settings, sizeof settings,
             "PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; PRAGMA synchronous = %s;"
             "PRAGMA journal_size_limit = %d",
             self->sync == SYNC_FULL ? "FULL" : "NORMAL", MAX_IDLE_LOG_BYTES);
    sql_script(sql, settings);
    // These queries open the log now, while there are descriptors to be had.
    migrations_read_version(sql);
    if (!sql_finish(sql, problem)) return false;
    open_connection(self, &self->reader_sql);
    sql_script(&self->reader_sql, "PRAGMA cache_size = 256"); // one listing reads a page a row
    migrations_read_version(&self->reader_sql);
    if (!sql_finish(&self->reader_sql, problem)) return false;
    // From here on, waiting for another program's lock holds up every game.
    sqlite3_busy_timeout(sql->db, 20);
    self->main = connections_stamp(self, "");
    self->log = connections_stamp(self, "-wal");
    self->log_index = connections_stamp(self, "-shm");
    self->lock = connections_stamp(self, ".lock");
    self->checkpointer = checkpointer_start(sql->db, &self->reader.turnstile);
    return self->checkpointer || FAIL(problem, "cannot start the checkpoint thread");
}

void connections_close(Connections *self) {
    checkpointer_stop(self->checkpointer);
    self->checkpointer = NULL;
    sql_close(&self->reader_sql);
    sql_close(&self->writer);
}
