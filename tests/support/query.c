#include "tests/support/query.h"

#include <sqlite3.h>

#include "tests/support/testing.h"

long query(const char *name, const char *sql) {
    sqlite3 *db = NULL;
    sqlite3_stmt *statement = NULL;
    sqlite3_open(scratch(name), &db);
    sqlite3_busy_timeout(db, PATIENCE_MS);
    sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    const int result = sqlite3_step(statement);
    REQUIRE(result == SQLITE_ROW || result == SQLITE_DONE, "%s: %s", sql, sqlite3_errmsg(db));
    const long number = result == SQLITE_ROW ? (long)sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    sqlite3_close(db);
    return number;
}
