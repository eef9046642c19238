// A thin layer over one SQLite connection. It caches prepared statements, and its errors are
// sticky: once one call has failed the rest do nothing, so a transaction is checked only once, at
// its end.
#pragma once

#include <sqlite3.h>

#include "common/util/problem.h"

enum { MAX_STATEMENTS = 128 };

typedef struct {
    sqlite3 *db;
    int version; // of the file's format, once migrations_read_version has read it
    bool has_failed;
    int error_code; // SQLite's primary result code for the latest failure, or 0 if it was our own
    Problem failure;
    struct KeptCrosstable *crosstables; // see queries.c
    size_t count;
    struct {
        const void *owner;
        const char *text;
        sqlite3_stmt *statement;
    } statements[MAX_STATEMENTS];
} Sql;

typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_TEXT and so on; 0 ends a list
    int64_t number;
    double real;
    const void *bytes;
    size_t size;
} SqlValue;

// The values for a statement's parameters, in order. They must outlive its last row.
#define VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})
#define INTEGER(value) ((SqlValue){.type = SQLITE_INTEGER, .number = (int64_t)(value)})
#define REAL(value) ((SqlValue){.type = SQLITE_FLOAT, .real = (value)})
#define TEXT(value) ((SqlValue){.type = SQLITE_TEXT, .bytes = (value)})
#define BLOB(value, length) ((SqlValue){.type = SQLITE_BLOB, .bytes = (value), .size = (length)})

// Call sql_close even if this fails.
void sql_open(Sql *sql, const char *path, int flags);
void sql_close(Sql *sql);

// Runs one or more statements without caching them.
void sql_script(Sql *sql, const char *text);

// `text` must be a literal: its address is how the prepared statement is found again. `values` may
// be NULL. sql_number gives the first column of the first row, or 0 if there is none.
void sql_run(Sql *sql, const char *text, const SqlValue *values);
int64_t sql_number(Sql *sql, const char *text, const SqlValue *values);

// For rows: `while (sql_next(sql, rows))`. A caller that stops early must sqlite3_reset them.
sqlite3_stmt *sql_query(Sql *sql, const char *text, const SqlValue *values);
bool sql_next(Sql *sql, sqlite3_stmt *rows);

// The steps of sql_query, for a statement whose text is put together at run time. It is cached
// under two addresses, `owner` and `literal`. A `text` of NULL means that memory ran out.
sqlite3_stmt *sql_find_cached(const Sql *sql, const void *owner, const char *literal);
sqlite3_stmt *sql_prepare_cached(Sql *sql, const void *owner, const char *literal,
                                 const char *text);
sqlite3_stmt *sql_bind(Sql *sql, sqlite3_stmt *statement, const SqlValue *values);

static inline uint64_t sql_id(sqlite3_stmt *row, int column) {
    return (uint64_t)sqlite3_column_int64(row, column);
}

const char *sql_text(sqlite3_stmt *row, int column);

// Fails the connection unless the result, from a direct call of SQLite, is a success.
bool sql_check(Sql *sql, int result);

// These two fail the connection with the caller's message, unless it has failed already.
void sql_fail(Sql *sql, const char *format, ...) PRINTF_LIKE(2);
void sql_fail_as_damaged(Sql *sql, const char *format, ...) PRINTF_LIKE(2);

// Commits any open transaction. After a failure it rolls back, reports the error and clears it.
bool sql_finish(Sql *sql, Problem *problem);
