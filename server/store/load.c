#include "server/store/load.h"

#include <stdio.h>

#include "server/store/journal_table.h"
#include "server/store/queries.h"
#include "server/store/tournament_tables.h"

static void find_player(void *sql, PlayerQuery *query) {
    query_player(sql, query);
}

static void load_sanctions(Sql *sql, Core *core) {
    Buffer rows = {0};
    query_sanctions(sql, &rows);
    for (size_t i = 0; i < rows.length / sizeof(SanctionRow); i++)
        if (core_restore_sanction(core, (const SanctionRow *)(const void *)rows.data + i) !=
            RESTORED)
            sql_fail(sql, "out of memory");
    buffer_free(&rows);
}

static void load_tournaments(Sql *sql, Core *core) {
    sqlite3_stmt *rows =
        sql_query(sql, "SELECT id FROM tournaments WHERE phase IN ('open', 'running')", NULL);
    while (sql_next(sql, rows)) {
        TournamentQuery query = {.code = code_of_key(sql_id(rows, 0)), .most = MAX_PAIRINGS};
        query_tournament(sql, &query);
        if (query.is_found && !sql->has_failed &&
            core_restore_tournament(core, &query, &(PlayerSource){sql, find_player}) != RESTORED)
            sql_fail(sql, "out of memory");
        buffer_free(&query.pairings);
    }
}

uint64_t load_core(Sql *sql, int version, Core *core) {
    JournalScan scan = {0};
    journal_table_scan(sql, version, &scan);
    journal_scan_require_whole(&scan, sql);
    StoredCounts counts = {
        scan.sequence, (uint64_t)sql_number(sql, "SELECT max(id) FROM rounds", NULL), NO_PLAYER};
    if (version > 1) {
        counts.last_player_id = (PlayerId)sql_number(sql, "SELECT max(id) FROM players", NULL);
        load_sanctions(sql, core);
        load_tournaments(sql, core);
    }
    core_restore_counts(core, &counts);
    for (size_t i = 0; i < journal_scan_count(&scan) && !sql->has_failed; i++) {
        uint64_t sequence = 0;
        const Entry entry = journal_scan_entry(&scan, i, &sequence);
        const RestoreResult result =
            core_restore_entry(core, &entry, sequence, &(PlayerSource){sql, find_player});
        if (result == RESTORE_NO_MEMORY) sql_fail(sql, "out of memory");
        if (result != RESTORE_ILLEGAL) continue;
        char detail[64];
        snprintf(detail, sizeof detail, "journal row %llu breaks the rules",
                 (unsigned long long)sequence);
        sql_fail_as_damaged(sql, detail);
    }
    journal_scan_free(&scan);
    return scan.sequence;
}
