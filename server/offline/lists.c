// Reading what a database holds, for a program that prints it.
#include "server/embedded.h"
#include "server/store/database.h"
#include "server/store/tables/schema.h"

static const char *const listing_queries[] = {
    [LISTING_MEMBERS] =
        "SELECT name, 'p' || id AS player, "
        "iif(roster_id LIKE 'id:%', substr(roster_id, 4), '') AS id, "
        "CASE sanction WHEN 0 THEN '' WHEN 1 THEN 'muted' ELSE 'banned' END AS sanction "
        "FROM players WHERE roster_id IS NOT NULL ORDER BY players.id",
    [LISTING_PLAYERS] = "SELECT name, 'p' || id AS player, wins, draws, losses, "
                        "datetime(seen_at, 'unixepoch') AS seen_utc FROM players WHERE key_hash "
                        "NOT NULL ORDER BY id",
    [LISTING_BANS] =
        "SELECT 'p' || id AS target, name, iif(sanction = 1, 'muted', 'banned') AS sanction "
        "FROM players WHERE sanction AND key_hash NOT NULL UNION ALL "
        "SELECT address, '', iif(sanction = 1, 'muted', 'banned') FROM sanctions WHERE sanction",
    [LISTING_ROSTER_IDS] = "SELECT name, roster_id FROM players WHERE roster_id NOT NULL",
    [LISTING_TOURNAMENTS] =
        "SELECT code, title, phase, datetime(since, 'unixepoch') AS since_utc, "
        "(SELECT 'p' || id FROM players WHERE id = organiser AND key_hash NOT NULL) AS organiser "
        "FROM tournaments ORDER BY since, id",
};

static void print_row(sqlite3_stmt *row, bool is_header, ListingPrinter *print, void *context) {
    const char *fields[8];
    const int count = sqlite3_column_count(row);
    assert(count <= (int)COUNT_OF(fields));
    for (int column = 0; column < count; column++)
        fields[column] = is_header ? sqlite3_column_name(row, column) : sql_text(row, column);
    print(context, fields, count);
}

bool offline_list(const char *db, Listing listing, ListingPrinter *print, void *context,
                  Problem *problem) {
    Sql sql;
    Problem cause;
    const bool is_open = database_open_read_only(&sql, db, &cause);
    // Format 1 has neither players nor tournaments.
    sqlite3_stmt *rows =
        is_open && sql.version > 1 ? sql_query(&sql, listing_queries[listing], NULL) : NULL;
    if (rows) print_row(rows, true, print, context);
    while (rows && sql_next(&sql, rows))
        print_row(rows, false, print, context);
    const bool is_done = is_open && sql_finish(&sql, &cause);
    sql_close(&sql);
    return is_done || FAIL(problem, "cannot read %s: %s", db, cause.text);
}

static sqlite3_stmt *select_rounds(Sql *sql, const char *tournament) {
    if (!tournament) return table_select(sql, &rounds_table, "ORDER BY id", NULL);
    if (sql->version < 2 ||
        !sql_number(sql, "SELECT 1 FROM tournaments WHERE code = upper(trim(?))",
                    VALUES(TEXT(tournament))))
        sql_fail(sql, "it has no tournament %.20s", tournament);
    return table_select(sql, &rounds_table, "WHERE tournament = upper(trim(?)) ORDER BY id",
                        VALUES(TEXT(tournament)));
}

static void visit_rounds(Sql *sql, const char *tournament, const RoundVisitor *visitor) {
    KnownPlayers known = {{0}};
    Problem fault = {""};
    sql_run(sql, "BEGIN", NULL);
    sqlite3_stmt *rows = select_rounds(sql, tournament);
    if (!sql->has_failed) visitor->on_start(visitor->context);
    while (sql_next(sql, rows)) {
        RoundRow round;
        if (!table_read(sql, &rounds_table, rows, &round, &fault)) {
            visitor->on_bad_row(visitor->context, fault.text);
            continue;
        }
        query_hide_forgotten(sql, &round, &known);
        if (!sql->has_failed && !visitor->on_round(visitor->context, &round))
            sql_fail(sql, "the output cannot be written");
    }
    if (fault.text[0]) sql_fail_as_damaged(sql, "only the valid rounds were printed");
}

bool offline_visit_rounds(const char *db, const char *tournament, const RoundVisitor *visitor,
                          Problem *problem) {
    Sql sql;
    bool is_done = database_open_read_only(&sql, db, problem);
    if (is_done) visit_rounds(&sql, tournament, visitor);
    is_done = is_done && sql_finish(&sql, problem);
    sql_close(&sql);
    return is_done;
}
