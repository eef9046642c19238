// The transposition table: what is known of positions that were searched before. Its size is fixed,
// so new entries push out the cheapest old ones. Threads may share it.
#pragma once

#include <stdatomic.h>

#include "common/rules/bits.h"

// `place` picks the bucket and `check` must match, so a lookup has a 2^-62 chance of a false hit.
typedef struct {
    uint64_t place;
    uint64_t check;
} Key;

typedef enum { PROOF_NONE, PROOF_WINS, PROOF_CANNOT_WIN } Proof; // about the attacker

typedef struct {
    uint64_t check;
    Bits zone;                    // for defence.c
    struct LoggedDefence *logged; // likewise
    uint32_t generation;
    uint8_t effort; // the base-2 logarithm of the number of positions searched
    uint8_t proof;
    uint8_t symmetry; // for defence.c: maps the zone's board onto the key's board
    uint8_t limit;    // the depth or width that it was searched with
} TableEntry;

enum { TABLE_LOCKS = 1024 };

typedef struct {
    TableEntry *entries;
    size_t bucket_count;
    uint32_t generation;                // raising it empties the table
    atomic_bool is_locked[TABLE_LOCKS]; // each lock guards many buckets
} TranspositionTable;

bool transposition_init(TranspositionTable *table, size_t bytes);
bool transposition_find(TranspositionTable *table, Key key, TableEntry *entry);
// `nodes` is how many positions it took. This fills in the entry's check, generation and effort.
void transposition_add(TranspositionTable *table, Key key, TableEntry entry, uint64_t nodes);
