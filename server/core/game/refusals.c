#include "server/core/game/refusals.h"

#include <stdlib.h>

typedef struct {
    Record record;
    bool stands;
    HashNode by_pair;
} Refusal;

static void refusal_free(Refusal *refusal) {
    hash_table_set(&CONTAINER_OF(refusal->record.kind, Refusals, kind)->by_pair, &refusal->by_pair,
                   NO_KEY);
    record_destroy(&refusal->record);
    free(refusal);
}

// It is changed before it is touched, so that a rollback does not bring it back with no timer.
static void lapse(Record *record) {
    CONTAINER_OF(record, Refusal, record)->stands = false;
    record_touch(record);
}

static void on_end(Record *record) {
    Refusal *refusal = CONTAINER_OF(record, Refusal, record);
    if (!refusal->stands) refusal_free(refusal);
}

bool refusals_init(Refusals *refusals, Context *context, uint64_t seed) {
    refusals->kind = (RecordKind){.txn = &context->txn,
                                  .state_offset = offsetof(Refusal, stands),
                                  .state_size = sizeof(bool),
                                  .on_timer = lapse,
                                  .on_end = on_end};
    return hash_table_init(&refusals->by_pair, seed);
}

void refusals_free(Refusals *refusals) {
    for (HashNode *node = hash_table_drain(&refusals->by_pair), *next = NULL; node; node = next) {
        next = node->next;
        refusal_free(CONTAINER_OF(node, Refusal, by_pair));
    }
    hash_table_free(&refusals->by_pair);
}

static Refusal *find(const Refusals *refusals, PlayerId challenger, PlayerId invitee) {
    HashNode *node = hash_table_find(&refusals->by_pair, challenger << 32 | invitee);
    return node ? CONTAINER_OF(node, Refusal, by_pair) : NULL;
}

bool refusals_add(Refusals *refusals, PlayerId challenger, PlayerId invitee, int64_t now_ms) {
    Refusal *refusal = find(refusals, challenger, invitee);
    if (!refusal && (!(refusal = calloc(1, sizeof *refusal)) ||
                     !record_init(&refusal->record, &refusals->kind))) {
        free(refusal);
        return false;
    }
    hash_table_set(&refusals->by_pair, &refusal->by_pair, challenger << 32 | invitee);
    record_touch(&refusal->record);
    record_set_timer(&refusal->record, now_ms + (int64_t)REFUSAL_MINUTES * 60000);
    return refusal->stands = true;
}

bool refusals_have(const Refusals *refusals, PlayerId challenger, PlayerId invitee) {
    const Refusal *refusal = find(refusals, challenger, invitee);
    return refusal && refusal->stands;
}
