// Copies all that can still be read of a damaged database into a new one, and names what is lost.

#include "common/os/files.h"
#include "server/offline/inspect.h"
#include "server/store/journal/journal_table.h"

// What is lost may include the record of the last ids, and every row that used them. So after any
// loss, new ids start this far beyond the highest that is known.
enum { SKIPPED_PLAYER_IDS = 1000000, SKIPPED_ROUND_IDS = 1000000000 };

typedef struct {
    Sql source;
    Sql target;
    Core *core;
    JournalScan scan;
    bool has_lost;
} Salvage;

static void report_game(Salvage *self, uint64_t key, const char *fate) {
    Code code = code_of_key(key);
    text_make_safe(code.text);
    printf("Game %s %s.\n", code.text, fate);
    self->has_lost = true;
}

static bool obeys_the_rules(void *context, const Entry *entry) {
    Salvage *self = context;
    const RestoreResult result = core_restore_entry(self->core, entry, 1, NULL);
    if (result == RESTORE_NO_MEMORY) sql_fail(&self->target, "out of memory");
    if (result == RESTORE_ILLEGAL) report_game(self, entry->key, "is lost: it breaks the rules");
    return result == RESTORED;
}

static bool has_entry(const JournalScan *scan, RecordId id) {
    for (size_t i = 0; i < journal_scan_count(scan); i++) {
        const Entry entry = journal_scan_entry(scan, i, NULL);
        if (entry.type == id.type && entry.key == id.key) return true;
    }
    return false;
}

static void copy_journal(Salvage *self) {
    JournalScan *scan = &self->scan;
    scan->skips_bad_pages = true;
    journal_table_scan(&self->source, scan);
    const RecordId *lost = (const void *)scan->lost.data;
    for (size_t i = 0; i < scan->lost.length / sizeof *lost; i++)
        report_game(self, lost[i].key,
                    has_entry(scan, lost[i]) ? "has lost its latest change, and is saved as it was "
                                               "before"
                                             : "is lost, unless it had ended");
    if (scan->unknown_count > 0) {
        printf("At least %llu changes are lost whose games cannot be told. Any live game may be "
               "missing, or out of date.\n",
               (unsigned long long)scan->unknown_count);
        self->has_lost = true;
    }
    journal_table_fill(&self->target, scan, obeys_the_rules, self);
}

static void report_rows(Salvage *self, const char *table, int64_t first, int64_t last) {
    if (last == INT64_MAX)
        printf("Rows of %s from id %lld on are lost.\n", table, (long long)first);
    else
        printf("Rows of %s with ids %lld to %lld are lost.\n", table, (long long)first,
               (long long)last);
    self->has_lost = true;
}

static void copy_row(Salvage *self, const Table *table, sqlite3_stmt *rows) {
    AnyRow row;
    Problem fault;
    if (!table_read(&self->source, table, rows, &row, &fault)) {
        printf("Dropped: %s.\n", fault.text);
        self->has_lost = true;
        return;
    }
    table_put(&self->target, table, &row);
    if (!self->target.has_failed || self->target.error_code != SQLITE_CONSTRAINT) return;
    self->target.has_failed = false;
    report_rows(self, table->name, sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 0));
}

// Copies the rows from that id on. Returns false if it stops at a bad page or an id out of order.
static bool copy_run(Salvage *self, const Table *table, int64_t from_id, int64_t *next_id) {
    Sql *source = &self->source;
    sqlite3_stmt *rows =
        table_select(source, table, "WHERE rowid >= ? ORDER BY rowid", VALUES(INTEGER(from_id)));
    for (bool is_after_gap = from_id > *next_id; sql_next(source, rows); is_after_gap = false) {
        const int64_t id = sqlite3_column_int64(rows, 0);
        if (id < *next_id || id > INT64_MAX / 2) {
            sql_fail(source, "out of order");
            continue;
        }
        if (is_after_gap) report_rows(self, table->name, *next_id, id - 1);
        copy_row(self, table, rows);
        *next_id = id + 1;
    }
    const bool is_whole = !source->has_failed;
    source->has_failed = false;
    return is_whole;
}

// After a bad page it seeks to later ids, until one lies on a good page. It tries each of the next
// thousand, and then takes ever longer steps, because some tables have wide gaps between their ids.
static void copy_table(Salvage *self, const Table *table) {
    int64_t next_id = 0;
    int64_t skip = 0;
    for (bool is_done = false; !is_done && !self->target.has_failed && skip < INT64_MAX / 4;) {
        const int64_t start_id = next_id;
        is_done = copy_run(self, table, next_id + skip, &next_id);
        if (next_id > start_id) skip = 0;
        if (!is_done) skip += 1 + skip / 1000;
    }
    if (skip > 0) report_rows(self, table->name, next_id, INT64_MAX);
}

static void report_orphans(const Sql *sql, const char *table) {
    const int count = sqlite3_changes(sql->db);
    if (count > 0) printf("Dropped: %d rows of %s whose tournament is lost.\n", count, table);
}

// If an entrant's row is lost, a new entrant must not inherit its slot and results. So the slot is
// filled with `stand_in`, an id that no player has.
static void repair_tournaments(Sql *sql, PlayerId stand_in) {
    const SqlValue *values = VALUES(INTEGER(NUMBER_BITS));
    sql_run(sql, "DELETE FROM entrants WHERE id >> ? NOT IN (SELECT id FROM tournaments)", values);
    report_orphans(sql, "entrants");
    sql_run(sql, "DELETE FROM pairings WHERE id >> ? NOT IN (SELECT id FROM tournaments)", values);
    report_orphans(sql, "pairings");
    sql_run(sql,
            "INSERT OR IGNORE INTO entrants (id, player, withdrawn) "
            "SELECT id >> ?1 << ?1 | first, ?2, 1 FROM pairings UNION "
            "SELECT id >> ?1 << ?1 | second, ?2, 1 FROM pairings",
            VALUES(INTEGER(NUMBER_BITS), INTEGER(stand_in)));
}

static void copy_last_ids(Salvage *self) {
    Sql *target = &self->target;
    if (self->source.version >= 3) last_ids_raise(target, last_ids_read(&self->source));
    last_ids_raise(target, last_ids_in_use(target));
    last_ids_raise(target, core_stats(self->core).last_ids);
    if (!self->has_lost) return;
    LastIds ids = last_ids_read(target);
    ids.round += SKIPPED_ROUND_IDS;
    ids.player = (PlayerId)smaller((int64_t)ids.player + SKIPPED_PLAYER_IDS, MAX_PLAYER_ID);
    last_ids_raise(target, ids);
    repair_tournaments(target, ids.player);
    printf("New players get ids from p%llu on, so that none gets a lost player's.\n",
           (unsigned long long)ids.player + 1);
}

// Some damage hides rows without any error, so whatever `check` finds counts as a loss.
static void report_damage(Salvage *self, const char *db) {
    Problem finding;
    if (inspect_check(db, &(Contents){0}, &finding)) return;
    const char *advice = strstr(finding.text, ". Restore a backup");
    printf("Checking %s says that %.*s.\n", db, advice ? (int)(advice - finding.text) : INT_MAX,
           finding.text);
    self->has_lost = true;
}

static bool copy_everything(Salvage *self, const Path *draft, Problem *problem) {
    sql_run(&self->source, "BEGIN", NULL);
    sql_open(&self->target, draft->text, SQLITE_OPEN_READWRITE);
    migrations_run(&self->target, 0);
    sql_run(&self->target, "UPDATE meta SET has_all_rounds = 0", NULL);
    copy_journal(self);
    if (self->source.has_failed) {
        *problem = self->source.failure;
        return false;
    }
    for (const Table *const *table = all_tables; *table; table++)
        copy_table(self, *table);
    copy_last_ids(self);
    return sql_finish(&self->target, problem);
}

bool offline_salvage(const char *db, const char *file, Problem *problem) {
    Database target;
    Path draft;
    Problem cause = {"out of memory"};
    if (file_stamp(file).exists) return FAIL(problem, "%s exists. Name a new file", file);
    if (!database_locate(&target, file, &cause))
        return FAIL(problem, "cannot write %s: %s", file, cause.text);
    if (!inspect_make_draft(target.path, &draft, problem)) return false;

    Salvage self = {.core = inspect_new_core()};
    Contents contents;
    bool is_done = self.core && database_open_read_only(&self.source, db, &cause);
    if (is_done) report_damage(&self, db);
    is_done = is_done && copy_everything(&self, &draft, &cause);
    sql_close(&self.source);
    sql_close(&self.target);
    journal_scan_free(&self.scan);
    core_free(self.core);
    is_done = is_done && inspect_check(draft.text, &contents, &cause) &&
              (file_replace(draft.text, target.path) || FAIL(&cause, "%s", strerror(errno)));
    if (!is_done) {
        unlink(draft.text);
        return FAIL(problem, "cannot salvage %s: %s", db, cause.text);
    }
    printf("Saved %s to %s.\n", self.has_lost ? "the rest" : "everything", file);
    inspect_print(&contents);
    printf("To use it: ttt-admin --db %s restore %s\n", db, file);
    return true;
}
