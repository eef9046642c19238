#include "server/store/journal/journal_table.h"

enum { TRIM_EVERY_ENTRIES = 512, ENTRIES_PER_FILLED_ROW = 64 };

// A Fletcher checksum: the sum catches any changed byte, and the sum of sums catches moved ones.
// Whole blocks are summed with weights, which gives the same result in a loop that compilers
// vectorise.
uint32_t journal_checksum(const void *bytes, size_t size) {
    enum { BLOCK = 32 };
    const uint8_t *at = bytes;
    uint16_t sum = 1;
    uint16_t sum_of_sums = 0;
    for (; size >= BLOCK; size -= BLOCK, at += BLOCK) {
        sum_of_sums = (uint16_t)(sum_of_sums + BLOCK * sum);
        for (int i = 0; i < BLOCK; i++) {
            sum = (uint16_t)(sum + at[i]);
            sum_of_sums = (uint16_t)(sum_of_sums + (uint16_t)(BLOCK - i) * at[i]);
        }
    }
    for (; size > 0; size--) {
        sum = (uint16_t)(sum + *at++);
        sum_of_sums = (uint16_t)(sum_of_sums + sum);
    }
    return (uint32_t)sum_of_sums << 16 | sum;
}

// Each row's keys are kept outside it, in the next row or in `meta`. So if a row is lost, it is
// still known whose entries it held: see journal_scan.c.
void journal_table_append(Sql *sql, const Batch *batch) {
    if (batch->entry_count == 0) return;
    const Buffer *entries = &batch->entries;
    const Buffer *keys = &batch->keys;
    if (keys->failed || entries->failed) sql_fail(sql, "out of memory");
    if (batch->sequence % TRIM_EVERY_ENTRIES < batch->entry_count)
        sql_run(sql, "DELETE FROM journal WHERE sequence < ?", VALUES(INTEGER(batch->keep_from)));
    sql_run(sql,
            "INSERT INTO journal (sequence, checksum, entries, previous_keys) "
            "VALUES (?, ?, ?, (SELECT last_keys FROM meta))",
            VALUES(INTEGER(batch->sequence),
                   INTEGER(journal_checksum(entries->data, entries->length)),
                   BLOB(entries->data, entries->length)));
    sql_run(sql, "UPDATE meta SET sequence = ?, keep_from = ?, last_keys = ?",
            VALUES(INTEGER(batch->sequence), INTEGER(batch->keep_from),
                   BLOB(keys->data, keys->length)));
}

static void append_filled(Sql *sql, Batch *batch) {
    batch->sequence += batch->entry_count;
    if (!batch->keep_from) batch->keep_from = batch->sequence;
    journal_table_append(sql, batch);
    batch_clear(batch);
}

void journal_table_fill(Sql *sql, const JournalScan *scan,
                        bool (*accept)(void *context, const Entry *entry), void *context) {
    Batch batch = {0};
    for (size_t i = 0; i < journal_scan_count(scan); i++) {
        const Entry entry = journal_scan_entry(scan, i, NULL);
        if (accept && !accept(context, &entry)) continue;
        batch_add_entry(&batch, &entry);
        if (batch.entry_count == ENTRIES_PER_FILLED_ROW) append_filled(sql, &batch);
    }
    append_filled(sql, &batch);
    batch_free(&batch);
}
