#include "server/core/txn/journal.h"

// A restart reads about ENTRIES_PER_RECORD entries for each live record, plus SPARE_ENTRIES.
enum { ENTRIES_PER_RECORD = 3, SPARE_ENTRIES = 2048 };

typedef struct {
    JournaledRecord *record;
    bool is_gone;
} Written;

void journal_init(Journal *journal) {
    TAILQ_INIT(&journal->by_age);
}

void journal_free(Journal *journal) {
    batch_free(&journal->batch);
    buffer_free(&journal->written);
}

void journal_add_entry(Journal *journal, JournaledRecord *record, const Entry *entry) {
    batch_add_entry(&journal->batch, entry);
    buffer_add(&journal->written, &(Written){record, entry->size == 0}, sizeof(Written));
}

// At most doubles the batch. Returns the record with the oldest entry that is still needed.
static const JournaledRecord *rewrite_idle_records(Journal *journal) {
    const uint64_t tolerated_age = journal->stored_count * ENTRIES_PER_RECORD + SPARE_ENTRIES;
    const size_t most = 2 * journal->batch.entry_count;
    JournaledRecord *idle = NULL;
    TAILQ_FOREACH (idle, &journal->by_age, by_age) {
        if (record_is_changed(&idle->record)) continue;
        if (journal->batch.entry_count == most ||
            journal->sequence - idle->stored_in <= tolerated_age)
            break;
        idle->record.kind->store(&idle->record, journal);
    }
    return idle;
}

bool journal_seal(Journal *journal) {
    Batch *batch = &journal->batch;
    const JournaledRecord *oldest = rewrite_idle_records(journal);
    batch->sequence = journal->sequence + batch->entry_count;
    batch->keep_from = oldest ? oldest->stored_in : batch->sequence;
    return !batch->entries.failed && !batch->keys.failed && !batch->rows.failed &&
           !journal->written.failed;
}

static void set_stored_in(Journal *journal, JournaledRecord *record, uint64_t sequence) {
    if (record->stored_in) {
        TAILQ_REMOVE(&journal->by_age, record, by_age);
        journal->stored_count--;
    }
    record->stored_in = sequence;
    if (!sequence) return;
    TAILQ_INSERT_TAIL(&journal->by_age, record, by_age);
    journal->stored_count++;
}

void journal_commit(Journal *journal) {
    const Written *written = (const void *)journal->written.data;
    journal->sequence += journal->batch.entry_count;
    for (size_t i = 0; i < journal->batch.entry_count; i++)
        set_stored_in(journal, written[i].record, written[i].is_gone ? 0 : journal->sequence);
    journal_discard(journal);
}

void journal_discard(Journal *journal) {
    batch_clear(&journal->batch);
    buffer_clear(&journal->written);
}

void journal_restore(Journal *journal, JournaledRecord *record, uint64_t sequence) {
    set_stored_in(journal, record, sequence);
}
