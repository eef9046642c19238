// The transposition table: what is known of positions that were searched before. Its size is fixed,
// so new entries push out the cheapest old ones. Threads may share it.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "common/rules/bits.h"

// One word picks the bucket and another must match, so a mix-up has a chance of 2^-62 a lookup.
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
    uint8_t effort; // the logarithm of the positions that it took
    uint8_t proof;
    uint8_t symmetry; // for defence.c: turns the zone's board into the one that the key is of
    uint8_t limit;    // the depth or width that it was searched with
} TableEntry;

enum { TABLE_LOCKS = 1024 };

typedef struct {
    TableEntry *entries;
    size_t bucket_count;
    uint32_t generation;
    atomic_bool is_locked[TABLE_LOCKS]; // each for many buckets
} TranspositionTable;

bool transposition_init(TranspositionTable *table, size_t bytes);
void transposition_free(TranspositionTable *table);

// Takes no time, whatever the size.
void transposition_forget_all(TranspositionTable *table);

bool transposition_find(TranspositionTable *table, Key key, TableEntry *entry);
// `nodes` is what it took to find. The table fills in the check, the generation and the effort.
void transposition_add(TranspositionTable *table, Key key, TableEntry entry, uint64_t nodes);
