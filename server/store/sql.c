#include "server/store/sql.h"

void sql_fail(Sql *sql, const char *format, ...) {
    if (sql->has_failed) return;
    sql->has_failed = true;
    sql->error_code = 0;
    ARRAY_FORMAT(sql->failure.text, format);
}

void sql_fail_as_damaged(Sql *sql, const char *format, ...) {
    Problem detail;
    ARRAY_FORMAT(detail.text, format);
    sql_fail(sql,
             "it is damaged (%s). Restore a backup with ttt-admin restore, or save what is left "
             "with ttt-admin salvage",
             detail.text);
}

bool sql_check(Sql *sql, int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return true;
    if (sql->has_failed) return false;
    const int code = result & 0xff; // the primary code, without the extended bits
    const int cause = sql->db ? sqlite3_system_errno(sql->db) : 0;
    const char *message = sqlite3_errmsg(sql->db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        sql_fail_as_damaged(sql, "%s", message);
    else if (cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        sql_fail(sql, "%s: %s", message, strerror(cause));
    else
        sql_fail(sql, "%s", message);
    sql->error_code = code;
    return false;
}

void sql_open(Sql *sql, const char *path, int flags) {
    *sql = (Sql){0};
    // Counting its memory costs SQLite a lock for each allocation. Only the first call counts.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!sql_check(sql, sqlite3_open_v2(path, &sql->db, flags | SQLITE_OPEN_NOMUTEX, NULL))) return;
    // Only connections.c may run checkpoints, and a file that is refused must be left as it is.
    sqlite3_db_config(sql->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_wal_autocheckpoint(sql->db, 0);
    sqlite3_busy_timeout(sql->db, 2000);
}

void sql_close(Sql *sql) {
    while (sql->count > 0)
        sqlite3_finalize(sql->statements[--sql->count].statement);
    sqlite3_close(sql->db);
    sql->db = NULL;
    free(sql->crosstables);
    sql->crosstables = NULL;
}

void sql_script(Sql *sql, const char *text) {
    if (!sql->has_failed) sql_check(sql, sqlite3_exec(sql->db, text, NULL, NULL, NULL));
}

sqlite3_stmt *sql_find_cached(const Sql *sql, const void *owner, const char *literal) {
    for (size_t i = 0; i < sql->count; i++)
        if (sql->statements[i].text == literal && sql->statements[i].owner == owner)
            return sql->statements[i].statement;
    return NULL;
}

sqlite3_stmt *sql_prepare_cached(Sql *sql, const void *owner, const char *literal,
                                 const char *text) {
    assert(sql->count < MAX_STATEMENTS);
    sqlite3_stmt *statement = NULL;
    if (!sql->db || !text) sql_fail(sql, text ? "the file is not open" : "out of memory");
    if (sql->has_failed ||
        !sql_check(sql, sqlite3_prepare_v3(sql->db, text, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                                           NULL)))
        return NULL;
    sql->statements[sql->count].owner = owner;
    sql->statements[sql->count].text = literal;
    sql->statements[sql->count++].statement = statement;
    return statement;
}

static int bind(sqlite3_stmt *statement, int position, const SqlValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, position, value->number);
    case SQLITE_NULL:
        return sqlite3_bind_null(statement, position);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, position, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, position, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, position, value->size > 0 ? value->bytes : "",
                                   value->size, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_bind(Sql *sql, sqlite3_stmt *statement, const SqlValue *values) {
    for (int i = 0; !sql->has_failed && values && values[i].type; i++)
        sql_check(sql, bind(statement, i + 1, &values[i]));
    return sql->has_failed ? NULL : statement;
}

sqlite3_stmt *sql_query(Sql *sql, const char *text, const SqlValue *values) {
    sqlite3_stmt *statement = sql_find_cached(sql, NULL, text);
    return sql_bind(sql, statement ? statement : sql_prepare_cached(sql, NULL, text, text), values);
}

bool sql_next(Sql *sql, sqlite3_stmt *rows) {
    const int result = sql->has_failed || !rows ? SQLITE_DONE : sqlite3_step(rows);
    if (result == SQLITE_ROW) return true;
    sql_check(sql, result);
    sqlite3_reset(rows);
    return false;
}

int64_t sql_number(Sql *sql, const char *text, const SqlValue *values) {
    sqlite3_stmt *rows = sql_query(sql, text, values);
    if (!sql_next(sql, rows)) return 0;
    const int64_t number = sqlite3_column_int64(rows, 0);
    sql_check(sql, sqlite3_reset(rows));
    return number;
}

void sql_run(Sql *sql, const char *text, const SqlValue *values) {
    sql_number(sql, text, values);
}

const char *sql_text(sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

static bool is_in_transaction(const Sql *sql) {
    return sql->db && !sqlite3_get_autocommit(sql->db);
}

bool sql_finish(Sql *sql, Problem *problem) {
    if (is_in_transaction(sql)) sql_run(sql, "COMMIT", NULL);
    if (!sql->has_failed) return true;
    if (problem) *problem = sql->failure;
    sql->has_failed = false;
    if (is_in_transaction(sql)) sql_run(sql, "ROLLBACK", NULL);
    sql->has_failed = false;
    return false;
}
