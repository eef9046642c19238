#include "server/engine/transposition.h"

#include <stdlib.h>

enum { BUCKET_ENTRIES = 4 };

bool transposition_init(TranspositionTable *table, size_t bytes) {
    size_t buckets = 1;
    while (2 * buckets * BUCKET_ENTRIES * sizeof(TableEntry) <= bytes)
        buckets *= 2;
    *table =
        (TranspositionTable){calloc(buckets * BUCKET_ENTRIES, sizeof(TableEntry)), buckets - 1, 1};
    return table->entries != NULL;
}

void transposition_free(TranspositionTable *table) {
    free(table->entries);
}

void transposition_forget_all(TranspositionTable *table) {
    table->generation++;
}

static TableEntry *bucket_of(const TranspositionTable *table, Key key) {
    return &table->entries[(key.place & table->bucket_mask) * BUCKET_ENTRIES];
}

const TableEntry *transposition_find(const TranspositionTable *table, Key key) {
    const TableEntry *bucket = bucket_of(table, key);
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        if (bucket[i].check == key.check && bucket[i].generation == table->generation)
            return &bucket[i];
    return NULL;
}

TableEntry *transposition_add(TranspositionTable *table, Key key, Proof proof, int limit,
                              uint64_t nodes) {
    TableEntry *bucket = bucket_of(table, key);
    TableEntry *slot = bucket;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        const bool is_free =
            bucket[i].generation != table->generation || bucket[i].check == key.check;
        if (is_free || bucket[i].effort < slot->effort) slot = &bucket[i];
        if (is_free) break;
    }
    *slot = (TableEntry){.check = key.check,
                         .generation = table->generation,
                         .effort = (uint8_t)(64 - __builtin_clzll(nodes | 1)),
                         .proof = (uint8_t)proof,
                         .limit = (uint8_t)limit};
    return slot;
}
