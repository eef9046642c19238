// Copies all that can still be read of a damaged database into a new one, and names what is lost.
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/util/text.h"
#include "os/files.h"
#include "server/admin/inspect.h"
#include "server/admin/verbs.h"
#include "server/store/journal_table.h"
#include "server/store/migrations.h"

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

static bool keeps_the_rules(void *context, const Entry *entry) {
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

static void copy_journal(Salvage *self, int version) {
    JournalScan *scan = &self->scan;
    scan->skips_bad_pages = true;
    journal_table_scan(&self->source, version, scan);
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
    journal_table_fill(&self->target, scan, keeps_the_rules, self);
}

static sqlite3_stmt *prepare(const Sql *sql, Buffer *text) {
    sqlite3_stmt *statement = NULL;
    if (!text->failed) sqlite3_prepare_v2(sql->db, buffer_text(text), -1, &statement, NULL);
    buffer_free(text);
    return statement;
}

// An older format has fewer columns, so they go by name. Column 0 of `rows` is the row's id.
static sqlite3_stmt *prepare_insert(const Sql *target, const char *table, sqlite3_stmt *rows) {
    Buffer text = {0};
    buffer_printf(&text, "INSERT INTO %s (", table);
    for (int i = 1; i < sqlite3_column_count(rows); i++)
        buffer_printf(&text, "%s\"%s\"", i > 1 ? ", " : "", sqlite3_column_name(rows, i));
    buffer_add_text(&text, ") VALUES (?");
    for (int i = 2; i < sqlite3_column_count(rows); i++)
        buffer_add_text(&text, ", ?");
    buffer_add_char(&text, ')');
    return prepare(target, &text);
}

static void report_rows(Salvage *self, const char *table, int64_t first, int64_t last) {
    if (last == INT64_MAX)
        printf("Rows of %s from id %lld on are lost.\n", table, (long long)first);
    else
        printf("Rows of %s with ids %lld to %lld are lost.\n", table, (long long)first,
               (long long)last);
    self->has_lost = true;
}

static void insert_row(Salvage *self, const char *table, sqlite3_stmt *insert, sqlite3_stmt *row) {
    for (int i = 1; i < sqlite3_column_count(row); i++)
        sqlite3_bind_value(insert, i, sqlite3_column_value(row, i));
    const int result = sqlite3_step(insert) & 0xff;
    sqlite3_reset(insert);
    if (result == SQLITE_CONSTRAINT || result == SQLITE_MISMATCH)
        report_rows(self, table, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 0));
    else if (result != SQLITE_DONE)
        sql_fail(&self->target, "%s", sqlite3_errstr(result));
}

// After a bad page it seeks to each later id, until one lies on a good page.
static void copy_rows(Salvage *self, const char *table, sqlite3_stmt *rows, sqlite3_stmt *insert) {
    int64_t next_id = 0;
    int64_t failed_seeks = 0;
    for (int result = 0;
         result != SQLITE_DONE && failed_seeks < MOST_FAILED_SEEKS && !self->target.has_failed;) {
        sqlite3_bind_int64(rows, 1, next_id + failed_seeks);
        while ((result = sqlite3_step(rows)) == SQLITE_ROW) {
            const int64_t id = sqlite3_column_int64(rows, 0);
            if (id < next_id || id >= INT64_MAX - MOST_FAILED_SEEKS) break; // a scrambled page
            if (failed_seeks > 0) report_rows(self, table, next_id, id - 1);
            insert_row(self, table, insert, rows);
            next_id = id + 1;
            failed_seeks = 0;
        }
        sqlite3_reset(rows);
        failed_seeks += result != SQLITE_DONE;
    }
    if (failed_seeks > 0) report_rows(self, table, next_id, INT64_MAX);
}

static void copy_table(Salvage *self, const char *table, int version) {
    Buffer text = {0};
    buffer_printf(&text, "SELECT rowid, * FROM %s WHERE rowid >= ? ORDER BY rowid", table);
    sqlite3_stmt *rows = prepare(&self->source, &text);
    sqlite3_stmt *insert = rows ? prepare_insert(&self->target, table, rows) : NULL;
    if (insert)
        copy_rows(self, table, rows, insert);
    else if (rows || version == FORMAT_VERSION)
        report_rows(self, table, 0, INT64_MAX);
    sqlite3_finalize(rows);
    sqlite3_finalize(insert);
}

static bool copy_everything(Salvage *self, const Path *draft, Problem *problem) {
    // This lets SQLite read a file that has been cut short.
    sql_script(&self->source, "PRAGMA writable_schema = ON; BEGIN");
    const int version = migrations_read_version(&self->source);
    sql_open(&self->target, draft->text, SQLITE_OPEN_READWRITE);
    migrations_run(&self->target, 0);
    copy_journal(self, version);
    if (self->source.has_failed) {
        *problem = self->source.failure;
        return false;
    }
    sqlite3_stmt *tables = sql_query(&self->target,
                                     "SELECT name FROM sqlite_master WHERE type = 'table' "
                                     "AND name NOT IN ('journal', 'meta')",
                                     NULL);
    while (sql_next(&self->target, tables))
        copy_table(self, sql_text(tables, 0), version);
    return sql_finish(&self->target, problem);
}

bool admin_salvage(const Request *request, Problem *problem) {
    const char *db = request->db;
    const char *file = request->words[0];
    Database target;
    Path draft;
    Problem cause = {"out of memory"};
    if (file_stamp(file).exists) return FAIL(problem, "%s exists. Name a new file", file);
    if (!database_locate(&target, file, &cause))
        return FAIL(problem, "cannot write %s: %s", file, cause.text);
    if (!inspect_make_draft(target.path, &draft, problem)) return false;

    Salvage self = {.core = inspect_new_core()};
    Contents contents;
    bool is_done = self.core && inspect_open(&self.source, db, &cause) &&
                   copy_everything(&self, &draft, &cause);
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
