#include "server/store/store.h"

#include "common/os/log.h"
#include "server/store/connections.h"
#include "server/store/journal/journal_table.h"
#include "server/store/load.h"
#include "server/store/migrations.h"
#include "server/store/tables/schema.h"

enum {
    MEMORY_TRIM_EVERY_BYTES = 32 * 1024,
    PROBE_BYTES = 32 * 1024,
    MAX_IDLE_LOG_BYTES = 8 << 20,
    DAY_S = 86400
};

struct Store {
    Connections connections;
    FileWatch watch;
    uint64_t sequence; // of the latest batch
    LastIds last_ids;  // as the latest batch had them
    CertificateKey certificate_key;
    uint64_t prune_cursor;
    size_t untrimmed_bytes;
    bool may_have_names_to_scrub;
};

bool store_is_in_memory(const Store *store) {
    return !store->connections.database.path[0];
}

const CertificateKey *store_certificate_key(const Store *store) {
    return &store->certificate_key;
}

// Only a store in memory needs the lock, because the history reader shares its one connection.
static Sql *lock_writer(Store *store) {
    if (store_is_in_memory(store)) turnstile_enter(&store->connections.turnstile);
    return &store->connections.writer;
}

static bool finish_and_unlock(Store *store, Problem *problem) {
    const bool is_done = sql_finish(&store->connections.writer, problem);
    if (store_is_in_memory(store)) turnstile_leave(&store->connections.turnstile);
    return is_done;
}

static bool check_files(Store *store, bool is_thorough, Problem *problem) {
    return store_is_in_memory(store) || file_watch_check(&store->watch, &store->connections,
                                                         store->sequence, is_thorough, problem);
}

// Returns NULL if it is not safe to write to the files.
static Sql *begin_writing(Store *store, Problem *problem) {
    if (!check_files(store, false, problem)) return NULL;
    Sql *sql = lock_writer(store);
    connections_begin(&store->connections);
    return sql;
}

static bool end_writing(Store *store, Problem *problem) {
    return store_is_in_memory(store) ? finish_and_unlock(store, problem)
                                     : connections_commit(&store->connections, problem);
}

static bool open_file(Store *store, const char *path, Core *core, Problem *problem) {
    Connections *connections = &store->connections;
    Sql *sql = &connections->writer;
    if (!database_claim(&connections->database, path, problem)) return false;
    connections_open_writer(connections);
    migrations_run(sql, migrations_read_version(sql));
    store->sequence = load_core(sql, core);
    store->certificate_key = load_certificate_key(sql);
    if (sql_finish(sql, problem)) return connections_begin_writing(connections, problem);
    // An empty file left behind would later look like a database that has lost its contents.
    if (connections->database.is_new) unlink(connections->database.path);
    return false;
}

static bool open_memory(Store *store, Core *core, Problem *problem) {
    Sql *sql = &store->connections.writer;
    sql_open(sql, ":memory:", SQLITE_OPEN_READWRITE);
    sql_script(sql, "PRAGMA secure_delete = OFF");
    pruning_prepare(sql, core);
    migrations_run(sql, 0);
    store->certificate_key = load_certificate_key(sql);
    return sql_finish(sql, problem);
}

static Store *store_new(bool is_in_memory, Problem *problem) {
    Store *store = calloc(1, sizeof *store);
    if (!store) {
        problem_describe(problem, "out of memory");
        return NULL;
    }
    connections_init(&store->connections, is_in_memory);
    return store;
}

Store *store_open(const char *path, Sync sync, Core *core, Problem *problem) {
    Store *store = store_new(!path, problem);
    if (!store) return NULL;
    store->connections.sync = sync;
    store->connections.core = core;
    store->may_have_names_to_scrub = true;
    if (path ? open_file(store, path, core, problem) : open_memory(store, core, problem))
        return store;
    store_close(store);
    return NULL;
}

// The writer stays closed, so whatever is asked of it fails.
Store *store_open_read_only(const char *path, Problem *problem) {
    Store *store = store_new(false, problem);
    if (!store || database_open_read_only(&store->connections.reader_sql, path, problem))
        return store;
    store_close(store);
    return NULL;
}

// The writer closes last, and then removes the emptied log.
static void checkpoint_before_close(Store *store) {
    Connections *connections = &store->connections;
    Problem problem;
    store->watch.retry_at_ms = 0; // the last chance to put a file back
    if (check_files(store, true, &problem) && connections_empty_log(connections, &problem))
        sqlite3_db_config(connections->writer.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    else
        log_event(LOG_ERROR, "checkpoint_failed", "cause", problem.text, NULL);
}

void store_close(Store *store) {
    if (!store) return;
    if (store->connections.is_writing) checkpoint_before_close(store);
    connections_close(&store->connections);
    database_release(&store->connections.database);
    free(store);
}

static void trim_memory(Store *store, const Batch *batch) {
    store->untrimmed_bytes += batch->rows.length;
    if (store->untrimmed_bytes < MEMORY_TRIM_EVERY_BYTES) return;
    store->untrimmed_bytes = 0;
    pruning_keep_latest(&store->connections.writer);
}

static bool write_batch(Store *store, const Batch *batch, Problem *problem) {
    Sql *sql = begin_writing(store, problem);
    if (!sql) return false;
    store->may_have_names_to_scrub |= saving_add_rows(sql, batch);
    if (batch->last_ids.round > store->last_ids.round ||
        batch->last_ids.player > store->last_ids.player)
        last_ids_raise(sql, batch->last_ids);
    if (store_is_in_memory(store))
        trim_memory(store, batch);
    else
        journal_table_append(sql, batch);
    return end_writing(store, problem);
}

// On a nearly full disk, the log may be holding the room that a batch needs.
static bool try_to_make_room(Store *store, Problem *problem) {
    return store->connections.is_writing && store->connections.writer.error_code == SQLITE_FULL &&
           check_files(store, false, problem) &&
           connections_empty_log(&store->connections, problem);
}

bool store_save(Store *store, const Batch *batch, Problem *problem) {
    if (!write_batch(store, batch, problem) &&
        !(try_to_make_room(store, problem) && write_batch(store, batch, problem)))
        return false;
    store->sequence = batch->sequence;
    store->last_ids = batch->last_ids;
    return true;
}

// The probe is larger than most commits, so that a nearly full disk does not seem recovered.
bool store_is_writable(Store *store) {
    if (!check_files(store, true, NULL) ||
        (store->connections.is_writing && !connections_empty_log(&store->connections, NULL)))
        return false;
    Sql *sql = begin_writing(store, NULL);
    if (!sql) return false;
    sql_run(
        sql,
        "INSERT OR REPLACE INTO journal (sequence, checksum, entries) VALUES (0, 0, randomblob(?))",
        VALUES(INTEGER(PROBE_BYTES)));
    sql_run(sql, "DELETE FROM journal WHERE sequence = 0", NULL);
    return end_writing(store, NULL);
}

// A long read by another program, such as a backup, makes the log grow. It never shrinks by itself.
bool store_look_after_files(Store *store, Problem *problem) {
    return check_files(store, true, problem) &&
           (store->connections.log.size <= MAX_IDLE_LOG_BYTES ||
            connections_empty_log(&store->connections, problem));
}

bool store_has_history(Store *store, const char *code) {
    Code as_code = {{0}};
    text_copy(as_code.text, sizeof as_code, code);
    const bool has_history = sql_number(lock_writer(store),
                                        "SELECT 1 FROM closed_games WHERE code = ? UNION ALL "
                                        "SELECT 1 FROM tournaments WHERE id = ?",
                                        VALUES(TEXT(code), INTEGER(code_key(as_code))));
    finish_and_unlock(store, NULL);
    return has_history;
}

History *store_history(Store *store) {
    return &store->connections.history;
}

PruneResult store_prune(Store *store, int64_t now_s, int keep_days, Problem *problem) {
    Sql *sql = begin_writing(store, problem);
    if (!sql) return PRUNE_FAILED;
    const int64_t before_s = now_s - (int64_t)keep_days * DAY_S;
    const bool has_pruned =
        pruning_delete_unused_players(sql, now_s - UNUSED_PLAYER_DAYS * DAY_S) ||
        (keep_days > 0 && pruning_delete_tournament(sql, before_s));
    if (keep_days > 0 && !has_pruned) pruning_delete_rounds(sql, &store->prune_cursor, before_s);
    if (!end_writing(store, problem)) return PRUNE_FAILED;
    return has_pruned || store->prune_cursor ? PRUNED_SOME : PRUNED_ALL;
}

bool store_scrub(Store *store) {
    Sql *sql = store->may_have_names_to_scrub ? begin_writing(store, NULL) : NULL;
    if (!sql) return false;
    const bool has_scrubbed = saving_scrub_names(sql);
    if (!end_writing(store, NULL)) return false;
    store->may_have_names_to_scrub = has_scrubbed;
    return has_scrubbed;
}
