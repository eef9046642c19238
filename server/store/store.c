// A file has three connections: the writer's, on the loop's thread, and one each for the history
// reader's thread and the checkpointer's. Memory has one, which the loop and the reader share.
#include "server/store/store.h"

#include <stdlib.h>
#include <unistd.h>

#include "server/store/checkpointer.h"
#include "server/store/database.h"
#include "server/store/history_reader.h"
#include "server/store/journal_table.h"
#include "server/store/load.h"
#include "server/store/migrations.h"
#include "server/store/tables.h"

enum { MEMORY_TRIM_EVERY_BYTES = 32 * 1024 };

struct Store {
    Database database; // its path is empty in memory
    Sync sync;
    Sql writer;
    Sql reader_sql;
    HistoryReader reader;
    Checkpointer *checkpointer;
    uint64_t prune_cursor;
    size_t untrimmed_bytes;
};

bool store_is_in_memory(const Store *store) {
    return !store->database.path[0];
}

static Sql *enter(Store *store) {
    if (store_is_in_memory(store)) turnstile_enter(&store->reader.turnstile);
    return &store->writer;
}

static bool leave(Store *store, Problem *problem) {
    const bool is_done = sql_finish(&store->writer, problem);
    if (store_is_in_memory(store)) turnstile_leave(&store->reader.turnstile);
    return is_done;
}

static void open_connection(const Store *store, Sql *sql) {
    sql_open(sql, store->database.path, SQLITE_OPEN_READWRITE);
    // Commits mostly append, and the system caches the file, so a large cache would be waste.
    sql_script(sql, "PRAGMA cache_size = 64");
}

// Only once the file is known to be sound, since switching to WAL mode writes to it.
static bool begin_writing(Store *store, Problem *problem) {
    Sql *sql = &store->writer;
    // Debian's SQLite would overwrite every trimmed journal page with zeros.
    sql_script(sql, "PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF");
    sql_script(sql, store->sync == SYNC_FULL ? "PRAGMA synchronous = FULL"
                                             : "PRAGMA synchronous = NORMAL");
    // These queries open the log now, while there are descriptors to be had.
    migrations_read_version(sql);
    if (!sql_finish(sql, problem)) return false;
    open_connection(store, &store->reader_sql);
    migrations_read_version(&store->reader_sql);
    if (!sql_finish(&store->reader_sql, problem)) return false;
    // From here on, waiting for another program's lock holds up every game.
    sqlite3_busy_timeout(sql->db, 20);
    store->checkpointer = checkpointer_start(sql->db, &store->reader.turnstile);
    return store->checkpointer || FAIL(problem, "cannot start the checkpoint thread");
}

static bool open_file(Store *store, const char *path, Core *core, Problem *problem) {
    Sql *sql = &store->writer;
    if (!database_claim(&store->database, path, problem)) return false;
    open_connection(store, sql);
    migrations_run(sql, migrations_read_version(sql));
    load_core(sql, FORMAT_VERSION, core);
    if (sql_finish(sql, problem)) return begin_writing(store, problem);
    // Left empty, it would be taken for a file that has lost its contents.
    if (store->database.is_new) unlink(store->database.path);
    return false;
}

static bool open_memory(Store *store, Problem *problem) {
    sql_open(&store->writer, ":memory:", SQLITE_OPEN_READWRITE);
    sql_script(&store->writer, "PRAGMA secure_delete = OFF");
    migrations_run(&store->writer, 0);
    return sql_finish(&store->writer, problem);
}

Store *store_open(const char *path, Sync sync, Core *core, Problem *problem) {
    Store *store = calloc(1, sizeof *store);
    if (!store) {
        problem_describe(problem, "out of memory");
        return NULL;
    }
    store->database.lock_fd = -1;
    store->sync = sync;
    history_reader_init(&store->reader, path ? &store->reader_sql : &store->writer);
    if (path ? open_file(store, path, core, problem) : open_memory(store, problem)) return store;
    store_close(store);
    return NULL;
}

static void close_connections(Store *store) {
    checkpointer_stop(store->checkpointer);
    store->checkpointer = NULL;
    sql_close(&store->reader_sql);
    sql_close(&store->writer);
}

void store_close(Store *store) {
    if (!store) return;
    // The last connection to close then copies the log into the file, and removes it.
    if (store->checkpointer)
        sqlite3_db_config(store->writer.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    close_connections(store);
    database_release(&store->database);
    free(store);
}

static void trim_memory(Store *store, const Batch *batch) {
    store->untrimmed_bytes += batch->rows.length;
    if (store->untrimmed_bytes < MEMORY_TRIM_EVERY_BYTES) return;
    store->untrimmed_bytes = 0;
    tables_keep_latest_rounds(&store->writer, MEMORY_STORE_ROUNDS);
}

bool store_save(Store *store, const Batch *batch, Problem *problem) {
    if (store_is_in_memory(store) && batch->rows.length == 0) return true;
    Sql *sql = enter(store);
    sql_run(sql, "BEGIN IMMEDIATE", NULL);
    tables_add_rows(sql, batch);
    if (store_is_in_memory(store))
        trim_memory(store, batch);
    else
        journal_table_append(sql, batch);
    return leave(store, problem);
}

// The probe is larger than most commits, so that a nearly full disk does not pass for a mended one.
bool store_is_writable(Store *store) {
    if (store->checkpointer) checkpointer_copy_now(store->checkpointer);
    Sql *sql = enter(store);
    sql_run(sql, "INSERT OR REPLACE INTO journal VALUES (0, 0, randomblob(32768), NULL)", NULL);
    sql_run(sql, "DELETE FROM journal WHERE sequence = 0", NULL);
    return leave(store, NULL);
}

bool store_has_history(Store *store, const char *code) {
    const bool has_history =
        sql_number(enter(store), "SELECT 1 FROM closed_games WHERE code = ?", VALUES(TEXT(code)));
    leave(store, NULL);
    return has_history;
}

History *store_history(Store *store) {
    return &store->reader.history;
}

PruneResult store_prune(Store *store, int64_t before_s, Problem *problem) {
    Sql *sql = enter(store);
    sql_run(sql, "BEGIN IMMEDIATE", NULL);
    tables_prune_rounds(sql, &store->prune_cursor, before_s);
    if (!leave(store, problem)) return PRUNE_FAILED;
    return store->prune_cursor ? PRUNED_SOME : PRUNED_ALL;
}
