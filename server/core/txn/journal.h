// Collects a tick's changes into a Batch, and keeps the stored journal short.
//
// A commit only appends, because that is what a database does fastest. The store can drop its
// oldest batches once all of their entries are superseded. A busy record supersedes its own entry
// soon enough; an idle one would pin the journal for ever, so it is written again now and then.
#pragma once

#include <sys/queue.h>

#include "server/core/txn/batch.h"
#include "server/core/txn/transaction.h"

// A record that is stored as journal entries.
typedef struct JournaledRecord {
    Record record;
    uint64_t stored_in; // the sequence of the batch with its latest entry; 0 if it has none
    TAILQ_ENTRY(JournaledRecord) by_age;
} JournaledRecord;

struct Journal {
    Batch batch;
    Buffer written; // the records that have an entry in the batch
    uint64_t sequence;
    TAILQ_HEAD(, JournaledRecord) by_age; // every stored record, the oldest entry first
    size_t stored_count;
};

void journal_init(Journal *journal);
void journal_free(Journal *journal);

// Running out of memory here, or in adding a row to the batch, fails the tick's commit.
void journal_add_entry(Journal *journal, JournaledRecord *record, const Entry *entry);

// Completes the batch. False if memory ran out.
bool journal_seal(Journal *journal);

// Both empty the batch. Call journal_commit if it was saved, and journal_discard if not.
void journal_commit(Journal *journal);
void journal_discard(Journal *journal);

// Call this at start-up for each record, in the order of their entries, oldest first.
void journal_restore(Journal *journal, JournaledRecord *record, uint64_t sequence);
