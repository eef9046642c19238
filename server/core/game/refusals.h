// Who has lately declined whose challenge, so that nobody can be pestered. A restart forgets them.
#pragma once

#include "common/util/hash_table.h"
#include "server/core/context/context.h"
#include "server/core/rows/history.h"

enum { REFUSAL_MINUTES = 10 };

typedef struct {
    RecordKind kind;
    HashTable by_pair;
} Refusals;

// The set must be zeroed, and is to be freed even if this fails.
bool refusals_init(Refusals *refusals, Context *context, uint64_t seed);
void refusals_free(Refusals *refusals);

// Returns false when out of memory.
bool refusals_add(Refusals *refusals, PlayerId challenger, PlayerId invitee, int64_t now_ms);
bool refusals_have(const Refusals *refusals, PlayerId challenger, PlayerId invitee);
