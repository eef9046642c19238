#include "common/engine/transposition.h"

#include <sched.h>

enum { BUCKET_ENTRIES = 4 };

bool transposition_init(TranspositionTable *table, size_t bytes) {
    const size_t buckets = bytes / (BUCKET_ENTRIES * sizeof(TableEntry));
    *table = (TranspositionTable){.entries = calloc(buckets * BUCKET_ENTRIES, sizeof(TableEntry)),
                                  .bucket_count = buckets,
                                  .generation = 1};
    return table->entries != NULL;
}

// A spin lock is enough: it is seldom contended, and held long only if its holder is preempted.
static TableEntry *lock_bucket(TranspositionTable *table, Key key) {
    const size_t index = (size_t)(key.place % table->bucket_count);
    atomic_bool *is_locked = &table->is_locked[index % TABLE_LOCKS];
    while (atomic_exchange_explicit(is_locked, true, memory_order_acquire))
        sched_yield();
    return &table->entries[index * BUCKET_ENTRIES];
}

static void unlock_bucket(TranspositionTable *table, const TableEntry *bucket) {
    const size_t index = (size_t)(bucket - table->entries) / BUCKET_ENTRIES;
    atomic_store_explicit(&table->is_locked[index % TABLE_LOCKS], false, memory_order_release);
}

bool transposition_find(TranspositionTable *table, Key key, TableEntry *entry) {
    const TableEntry *bucket = lock_bucket(table, key);
    bool is_found = false;
    for (int i = 0; i < BUCKET_ENTRIES && !is_found; i++) {
        is_found = bucket[i].check == key.check && bucket[i].generation == table->generation;
        if (is_found) *entry = bucket[i];
    }
    unlock_bucket(table, bucket);
    return is_found;
}

void transposition_add(TranspositionTable *table, Key key, TableEntry entry, uint64_t nodes) {
    TableEntry *bucket = lock_bucket(table, key);
    TableEntry *slot = bucket;
    entry.check = key.check;
    entry.generation = table->generation;
    entry.effort = (uint8_t)(64 - __builtin_clzll(nodes | 1));
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        const bool is_free =
            bucket[i].generation != table->generation || bucket[i].check == key.check;
        if (is_free || bucket[i].effort < slot->effort) slot = &bucket[i];
        if (is_free) break;
    }
    // Another thread may have proven what this one failed to.
    const bool is_same = slot->check == entry.check && slot->generation == entry.generation;
    if (!is_same || slot->proof != PROOF_CANNOT_WIN) *slot = entry;
    unlock_bucket(table, bucket);
}
