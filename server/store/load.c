#include "server/store/load.h"

#include "server/store/journal/journal_table.h"
#include "server/store/tables/schema.h"

static void find_player(void *sql, PlayerQuery *query) {
    query_run(sql, &query->head);
}

static void load_sanctions(Sql *sql, Core *core) {
    sqlite3_stmt *rows = table_select(sql, &sanctions_table, "", NULL);
    for (SanctionRow row; table_next(sql, &sanctions_table, rows, &row);)
        if (core_restore_sanction(core, &row) != RESTORED) sql_fail(sql, "out of memory");
}

static void load_tournaments(Sql *sql, Core *core) {
    sqlite3_stmt *rows = table_select(sql, &tournaments_table, "WHERE phase != 'done'", NULL);
    for (TournamentRow row; table_next(sql, &tournaments_table, rows, &row);) {
        TournamentQuery query = {.head = {.kind = QUERY_TOURNAMENT, .most = MAX_PAIRINGS},
                                 .code = row.code};
        query_run(sql, &query.head);
        if (query.is_found && !sql->has_failed &&
            core_restore_tournament(core, &query, &(PlayerSource){sql, find_player}) != RESTORED)
            sql_fail(sql, "out of memory");
        buffer_free(&query.head.rows);
    }
}

CertificateKey load_certificate_key(Sql *sql) {
    CertificateRow row = {0};
    if (sql->version >= certificate_table.since &&
        !table_find(sql, &certificate_table, CERTIFICATE_ID, &row))
        sql_fail_as_damaged(sql, "the server's certificate is missing");
    return row.key;
}

uint64_t load_core(Sql *sql, Core *core) {
    JournalScan scan = {0};
    journal_table_scan(sql, &scan);
    journal_scan_require_whole(&scan, sql);
    // The ids in `meta` have no checksum, so they are compared with what is quick to look up.
    const LastIds ids = last_ids_read(sql);
    if (sql->version > 1 &&
        sql_number(sql,
                   "SELECT (SELECT max(id) FROM rounds) > ? OR (SELECT max(id) FROM players) > ?",
                   VALUES(INTEGER(ids.round), INTEGER(ids.player))))
        sql_fail_as_damaged(sql, "the last ids in meta are too low");
    core_restore_counts(core, scan.sequence, ids);
    load_sanctions(sql, core);
    load_tournaments(sql, core);
    for (size_t i = 0; i < journal_scan_count(&scan) && !sql->has_failed; i++) {
        uint64_t sequence = 0;
        const Entry entry = journal_scan_entry(&scan, i, &sequence);
        const RestoreResult result =
            core_restore_entry(core, &entry, sequence, &(PlayerSource){sql, find_player});
        if (result == RESTORE_NO_MEMORY) sql_fail(sql, "out of memory");
        if (result == RESTORE_ILLEGAL)
            sql_fail_as_damaged(sql, "journal row %llu breaks the rules",
                                (unsigned long long)sequence);
    }
    journal_scan_free(&scan);
    return scan.sequence;
}
