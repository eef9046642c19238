// Counts the positions that a question has taken, and says when a search must stop.
#pragma once

#include "common/engine/engine.h"
#include "common/util/random.h"

enum { COUNTER_POLL_EVERY = 1024 }; // positions

typedef struct {
    Budget budget;
    uint64_t nodes;
    uint64_t pause_at;  // the node count that ends a prover's or the search's turn
    uint64_t stop_at;   // the node count that ends one position, if several share the budget
    uint64_t next_poll; // the node count at which to check the budget again
    bool is_out_of_budget;
} NodeCounter;

static inline bool counter_has_stopped(const NodeCounter *counter) {
    return counter->is_out_of_budget || counter->nodes >= counter->stop_at;
}

static inline bool counter_is_interrupted(const NodeCounter *counter) {
    return counter_has_stopped(counter) || counter->nodes >= counter->pause_at;
}

// Counts a position. Returns false if the search must stop.
static inline bool counter_add(NodeCounter *counter) {
    if (++counter->nodes >= counter->next_poll) {
        counter->next_poll = counter->nodes + COUNTER_POLL_EVERY;
        counter->is_out_of_budget |=
            counter->budget.is_spent(counter->budget.context, counter->nodes);
    }
    return !counter_is_interrupted(counter);
}

// Lets the next search visit `nodes` positions before it is interrupted.
static inline void counter_allow(NodeCounter *counter, uint64_t nodes) {
    counter->pause_at = counter->nodes + nodes;
}
