#include "server/engine/transposition.h"

#include <stdlib.h>

enum { BUCKET_ENTRIES = 4 };

bool transposition_init(TranspositionTable *table, size_t bytes) {
    const size_t buckets = bytes / (BUCKET_ENTRIES * sizeof(TableEntry));
    *table = (TranspositionTable){calloc(buckets * BUCKET_ENTRIES, sizeof(TableEntry)), buckets, 1};
    return table->entries != NULL;
}

void transposition_free(TranspositionTable *table) {
    free(table->entries);
}

void transposition_forget_all(TranspositionTable *table) {
    table->generation++;
}

static TableEntry *bucket_of(const TranspositionTable *table, Key key) {
    return &table->entries[key.place % table->bucket_count * BUCKET_ENTRIES];
}

bool transposition_find(TranspositionTable *table, Key key, TableEntry *entry) {
    const TableEntry *bucket = bucket_of(table, key);
    bool is_found = false;
    for (int i = 0; i < BUCKET_ENTRIES && !is_found; i++) {
        is_found = bucket[i].check == key.check && bucket[i].generation == table->generation;
        if (is_found) *entry = bucket[i];
    }
    return is_found;
}

void transposition_add(TranspositionTable *table, Key key, TableEntry entry, uint64_t nodes) {
    TableEntry *bucket = bucket_of(table, key);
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
    *slot = entry;
}
