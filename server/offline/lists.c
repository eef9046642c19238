// The verbs that list what the file holds, as CSV, so that a code or an id can be found again.
#include <stdio.h>

#include "common/files/csv_row.h"
#include "server/offline/inspect.h"
#include "tools/admin/verbs.h"

static void print_row(sqlite3_stmt *row, bool is_header) {
    Buffer line = {0};
    for (int column = 0; column < sqlite3_column_count(row); column++) {
        if (column > 0) buffer_add_char(&line, ',');
        csv_add_text(&line, is_header ? sqlite3_column_name(row, column) : sql_text(row, column));
    }
    puts(buffer_text(&line));
    buffer_free(&line);
}

static bool print_list(const Request *request, const char *query, Problem *problem) {
    Sql sql;
    Problem cause;
    const bool is_open = database_open_read_only(&sql, request->db, &cause);
    // Format 1 had neither players nor tournaments.
    sqlite3_stmt *rows = is_open && sql.version > 1 ? sql_query(&sql, query, NULL) : NULL;
    if (rows) print_row(rows, true);
    while (rows && sql_next(&sql, rows))
        print_row(rows, false);
    const bool is_done = is_open && sql_finish(&sql, &cause);
    sql_close(&sql);
    return is_done || FAIL(problem, "cannot read %s: %s", request->db, cause.text);
}

bool admin_tournaments(const Request *request, Problem *problem) {
    return print_list(
        request,
        "SELECT code, title, phase, datetime(since, 'unixepoch') AS since_utc, "
        "(SELECT 'p' || id FROM players WHERE id = organiser AND key_hash NOT NULL) AS organiser "
        "FROM tournaments ORDER BY since, id",
        problem);
}

bool admin_members(const Request *request, Problem *problem) {
    return print_list(
        request,
        "SELECT name, 'p' || id AS player, "
        "iif(roster_id LIKE 'id:%', substr(roster_id, 4), '') AS id, "
        "CASE sanction WHEN 1 THEN 'muted' WHEN 2 THEN 'banned' ELSE '' END AS sanction "
        "FROM players WHERE roster_id IS NOT NULL ORDER BY players.id",
        problem);
}
