#include "server/store/load.h"

#include <stdio.h>

#include "server/store/journal_table.h"

uint64_t load_core(Sql *sql, int version, Core *core) {
    JournalScan scan = {0};
    journal_table_scan(sql, version, &scan);
    journal_scan_require_whole(&scan, sql);
    core_restore_counts(
        core, &(StoredCounts){
                  .sequence = scan.sequence,
                  .last_round_id = (uint64_t)sql_number(sql, "SELECT max(id) FROM rounds", NULL),
              });
    for (size_t i = 0; i < journal_scan_count(&scan) && !sql->has_failed; i++) {
        uint64_t sequence = 0;
        const Entry entry = journal_scan_entry(&scan, i, &sequence);
        const RestoreResult result = core_restore_entry(core, &entry, sequence);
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
