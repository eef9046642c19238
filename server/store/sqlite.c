// The store in SQLite. A commit only appends: one row of game entries, and a row per finished
// round.
#include <stdlib.h>
#include <time.h>

#include "common/util/text.h"
#include "common/wire/fields.h"
#include "server/store/checkpointer.h"
#include "server/store/codec.h"
#include "server/store/database.h"

enum { TRIM_EVERY_ENTRIES = 512, PRUNE_BATCH = 500 };

typedef enum {
    BEGIN,
    COMMIT,
    ROLLBACK,
    ADD_ENTRIES,
    TRIM_JOURNAL,
    READ_JOURNAL,
    ADD_ROUND,
    READ_ROUND,
    READ_LAST_ROUND_ID,
    ADD_CLOSED_GAME,
    FIND_CLOSED_GAME,
    PRUNE_ROUNDS,
    PRUNE_CLOSED_GAMES,
    ADD_PROBE,
    REMOVE_PROBE,
    STATEMENT_COUNT,
} Statement;

static const char *const statement_sql[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [ROLLBACK] = "ROLLBACK",
    [ADD_ENTRIES] = "INSERT INTO journal VALUES (?, ?, ?)",
    [TRIM_JOURNAL] = "DELETE FROM journal WHERE sequence < ?",
    [READ_JOURNAL] =
        "SELECT sequence, checksum, entries FROM journal WHERE sequence > 0 ORDER BY sequence",
    [ADD_ROUND] = "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [READ_ROUND] = ("SELECT previous_id, n, k, round, moves, result, reason, x_name, o_name "
                    "FROM rounds WHERE id = ? AND code = ?"),
    [READ_LAST_ROUND_ID] = "SELECT max(id) FROM rounds",
    [ADD_CLOSED_GAME] = "INSERT OR REPLACE INTO closed_games VALUES (?, ?)",
    [FIND_CLOSED_GAME] = "SELECT last_round_id FROM closed_games WHERE code = ?",
    // Ids grow with time, so the old rounds are the first ones and no index is needed.
    [PRUNE_ROUNDS] = ("DELETE FROM rounds WHERE id IN "
                      "(SELECT id FROM (SELECT id, ended_at FROM rounds ORDER BY id LIMIT ?) WHERE "
                      "ended_at < ?)"),
    [PRUNE_CLOSED_GAMES] = ("DELETE FROM closed_games WHERE last_round_id < "
                            "coalesce((SELECT min(id) FROM rounds), 9223372036854775807)"),
    [ADD_PROBE] = "INSERT OR REPLACE INTO journal VALUES (0, 0, randomblob(32768))",
    [REMOVE_PROBE] = "DELETE FROM journal WHERE sequence = 0",
};

typedef struct {
    Store store;
    Database database;
    Sync sync;
    Checkpointer *checkpointer;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    Buffer scratch;
    uint64_t trimmed_to;
} SqliteStore;

static SqliteStore *sqlite_of(Store *store) {
    return CONTAINER_OF(store, SqliteStore, store);
}

static void bind_id(sqlite3_stmt *statement, int position, uint64_t id) {
    sqlite3_bind_int64(statement, position, (sqlite3_int64)id);
}

static void bind_text(sqlite3_stmt *statement, int position, const char *text) {
    sqlite3_bind_text(statement, position, text, -1, SQLITE_STATIC);
}

static uint64_t column_id(sqlite3_stmt *statement, int column) {
    return (uint64_t)sqlite3_column_int64(statement, column);
}

static const char *column_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

static bool run(const SqliteStore *self, Statement which) {
    const bool is_done = sqlite3_step(self->statements[which]) == SQLITE_DONE;
    sqlite3_reset(self->statements[which]);
    return is_done;
}

// The query's one number: 0 if it has no row.
static bool query_id(const SqliteStore *self, Statement which, uint64_t *id) {
    const int result = sqlite3_step(self->statements[which]);
    *id = result == SQLITE_ROW ? column_id(self->statements[which], 0) : 0;
    sqlite3_reset(self->statements[which]);
    return result == SQLITE_ROW || result == SQLITE_DONE;
}

static void abandon_transaction(const SqliteStore *self) {
    if (!sqlite3_get_autocommit(self->database.db)) run(self, ROLLBACK);
}

static bool add_entries(SqliteStore *self, const Journal *journal) {
    Buffer *entries = &self->scratch;
    buffer_clear(entries);
    for (size_t i = 0; i < journal->game_count; i++)
        entry_write(entries, journal->games[i]);
    sqlite3_stmt *insert = self->statements[ADD_ENTRIES];
    bind_id(insert, 1, journal->sequence);
    bind_id(insert, 2, entry_checksum(entries->data, entries->length));
    sqlite3_bind_blob64(insert, 3, entries->data, entries->length, SQLITE_STATIC);
    return !entries->failed && run(self, ADD_ENTRIES);
}

static bool add_round(SqliteStore *self, const RoundRecord *round, int64_t now_s) {
    Buffer *moves = &self->scratch;
    buffer_clear(moves);
    field_write_cells(moves, round->moves.cells, round->moves.count, round->n);
    sqlite3_stmt *insert = self->statements[ADD_ROUND];
    bind_id(insert, 1, round->id);
    bind_id(insert, 2, round->previous_id);
    bind_text(insert, 3, round->code.text);
    sqlite3_bind_int(insert, 4, round->n);
    sqlite3_bind_int(insert, 5, round->k);
    bind_id(insert, 6, round->round);
    bind_text(insert, 7, buffer_text(moves));
    bind_text(insert, 8, status_words[round->result]);
    bind_text(insert, 9, reason_words[round->reason]);
    bind_text(insert, 10, round->x_name->text);
    bind_text(insert, 11, round->o_name->text);
    sqlite3_bind_int64(insert, 12, now_s);
    return !moves->failed && run(self, ADD_ROUND);
}

static bool add_history(SqliteStore *self, const Journal *journal) {
    const int64_t now_s = time(NULL);
    for (size_t i = 0; i < journal->round_count; i++)
        if (!add_round(self, &journal->rounds[i], now_s)) return false;
    for (size_t i = 0; i < journal->game_count; i++) {
        const GameRecord *game = journal->games[i];
        if (!game->is_closed || !game->last_round_id) continue;
        bind_id(self->statements[ADD_CLOSED_GAME], 1, game->last_round_id);
        bind_text(self->statements[ADD_CLOSED_GAME], 2, game->code.text);
        if (!run(self, ADD_CLOSED_GAME)) return false;
    }
    return true;
}

static bool trim_journal(SqliteStore *self, uint64_t keep_from) {
    if (keep_from < self->trimmed_to + TRIM_EVERY_ENTRIES) return true;
    self->trimmed_to = keep_from; // if this commit fails, the next trim makes up for it
    bind_id(self->statements[TRIM_JOURNAL], 1, keep_from);
    return run(self, TRIM_JOURNAL);
}

static bool save(Store *store, const Journal *journal, Problem *problem) {
    SqliteStore *self = sqlite_of(store);
    if (run(self, BEGIN) && trim_journal(self, journal->keep_from) && add_entries(self, journal) &&
        add_history(self, journal) && run(self, COMMIT))
        return true;
    if (self->scratch.failed)
        problem_describe(problem, "out of memory");
    else
        database_explain(&self->database, problem);
    buffer_clear(&self->scratch);
    abandon_transaction(self);
    return false;
}

static bool load_row(sqlite3_stmt *row, Core *core, Problem *problem) {
    const uint64_t sequence = column_id(row, 0);
    const uint8_t *bytes = sqlite3_column_blob(row, 2);
    const size_t size = (size_t)sqlite3_column_bytes(row, 2);
    EntryReader reader = {.result = RESTORE_ILLEGAL};
    if (bytes && entry_checksum(bytes, size) == column_id(row, 1))
        reader = (EntryReader){bytes, bytes + size, RESTORED};
    while (reader.result == RESTORED && reader.at < reader.end) {
        GameRecord record;
        entry_read(&reader, &record);
        if (reader.result == RESTORED) reader.result = core_restore(core, &record, sequence);
        game_record_release_names(&record);
    }
    if (reader.result == RESTORE_NO_MEMORY) return FAIL(problem, "out of memory");
    return reader.result == RESTORED ||
           FAIL(problem, "it is damaged (journal row %llu). Restore a backup, or move it away",
                (unsigned long long)sequence);
}

static bool load(Store *store, Core *core, Problem *problem) {
    SqliteStore *self = sqlite_of(store);
    sqlite3_stmt *rows = self->statements[READ_JOURNAL];
    int result = SQLITE_ROW;
    bool is_sound = true;
    while (is_sound && (result = sqlite3_step(rows)) == SQLITE_ROW)
        is_sound = load_row(rows, core, problem);
    sqlite3_reset(rows);
    if (!is_sound) return false;

    uint64_t last_round_id = 0;
    if (result != SQLITE_DONE || !query_id(self, READ_LAST_ROUND_ID, &last_round_id)) {
        database_explain(&self->database, problem);
        return false;
    }
    core_restore_counters(core, 0, last_round_id);
    if (!database_begin_writing(&self->database, self->sync, problem)) return false;
    self->checkpointer = checkpointer_start(self->database.db);
    return self->checkpointer || FAIL(problem, "cannot start the checkpoint thread");
}

static Name *column_name(sqlite3_stmt *row, int column) {
    char text[MAX_NAME_BYTES + 1];
    text_copy(text, sizeof text, column_text(row, column));
    text_make_safe(text);
    return name_new(text);
}

static bool read_round(sqlite3_stmt *row, RoundRecord *round) {
    const int result = word_find(status_words, column_text(row, 5));
    const int reason = word_find(reason_words, column_text(row, 6));
    round->previous_id = column_id(row, 0);
    round->n = sqlite3_column_int(row, 1);
    round->k = sqlite3_column_int(row, 2);
    round->round = (uint32_t)column_id(row, 3);
    round->result = (Status)result;
    round->reason = (Reason)reason;
    round->x_name = column_name(row, 7);
    round->o_name = column_name(row, 8);
    return result != NO_WORD && reason != NO_WORD && round->x_name && round->o_name &&
           settings_are_valid(&(Settings){.n = round->n, .k = round->k}) &&
           field_read_cells(column_text(row, 4), round->n, &round->moves);
}

static bool find_closed_game(const SqliteStore *self, const char *code, uint64_t *last_round_id) {
    bind_text(self->statements[FIND_CLOSED_GAME], 1, code);
    return query_id(self, FIND_CLOSED_GAME, last_round_id);
}

static bool read_rounds(Store *store, Replay *replay) {
    const SqliteStore *self = sqlite_of(store);
    sqlite3_stmt *row = self->statements[READ_ROUND];
    uint64_t id = replay->last_round_id;
    bool is_sound = id || find_closed_game(self, replay->code.text, &id);
    for (size_t count = 0; is_sound && id && count < replay->max_rounds; count++) {
        bind_id(row, 1, id);
        bind_text(row, 2, replay->code.text);
        const int result = sqlite3_step(row);
        RoundRecord *round =
            result == SQLITE_ROW ? buffer_extend(&replay->rounds, sizeof *round) : NULL;
        if (round) *round = (RoundRecord){.id = id, .code = replay->code};
        is_sound =
            round ? read_round(row, round) : result == SQLITE_DONE; // pruning ends a chain early
        id = round ? round->previous_id : 0;
        sqlite3_reset(row);
    }
    return is_sound;
}

static bool has_history(Store *store, const char *code) {
    uint64_t last_round_id = 0;
    return find_closed_game(sqlite_of(store), code, &last_round_id) && last_round_id;
}

// The probe is larger than most commits, so that a nearly full disk does not pass for a mended one.
static bool is_writable(Store *store) {
    const SqliteStore *self = sqlite_of(store);
    checkpointer_copy_now(self->checkpointer);
    return run(self, ADD_PROBE) && run(self, REMOVE_PROBE);
}

static PruneResult prune(Store *store, int64_t before_s, Problem *problem) {
    const SqliteStore *self = sqlite_of(store);
    sqlite3_bind_int(self->statements[PRUNE_ROUNDS], 1, PRUNE_BATCH);
    sqlite3_bind_int64(self->statements[PRUNE_ROUNDS], 2, before_s);
    const bool is_run = run(self, PRUNE_ROUNDS);
    const bool has_pruned = sqlite3_changes(self->database.db) > 0;
    if (is_run && run(self, PRUNE_CLOSED_GAMES)) return has_pruned ? PRUNED_SOME : PRUNED_ALL;
    database_explain(&self->database, problem);
    return PRUNE_FAILED;
}

static void close_store(Store *store) {
    SqliteStore *self = sqlite_of(store);
    checkpointer_stop(self->checkpointer);
    for (size_t i = 0; i < STATEMENT_COUNT; i++)
        sqlite3_finalize(self->statements[i]);
    database_close(&self->database);
    buffer_free(&self->scratch);
    free(self);
}

static bool prepare_statements(SqliteStore *self, Problem *problem) {
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        if (sqlite3_prepare_v2(self->database.db, statement_sql[i], -1, &self->statements[i],
                               NULL) != SQLITE_OK) {
            database_explain(&self->database, problem);
            return false;
        }
    }
    return true;
}

Store *sqlite_store_open(const char *path, Sync sync, Problem *problem) {
    SqliteStore *self = calloc(1, sizeof *self);
    if (!self) {
        problem_describe(problem, "out of memory");
        return NULL;
    }
    self->store =
        (Store){save, load, read_rounds, has_history, is_writable, prune, close_store, true};
    self->sync = sync;
    if (database_open(&self->database, path, problem) && prepare_statements(self, problem))
        return &self->store;
    close_store(&self->store);
    return NULL;
}
