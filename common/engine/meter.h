// Counts the positions that a question has taken, and says when a search must stop.
#pragma once

#include "common/engine/engine.h"

enum { METER_POLL_EVERY = 1024 }; // positions

typedef struct {
    Budget budget;
    uint64_t nodes;
    uint64_t pause_at;  // the node count that ends a prover's or the search's turn
    uint64_t stop_at;   // the node count that ends one position, if several share the budget
    uint64_t next_poll; // the node count at which to check the budget again
    bool is_out_of_budget;
} Meter;

static inline bool meter_has_stopped(const Meter *meter) {
    return meter->is_out_of_budget || meter->nodes >= meter->stop_at;
}

static inline bool meter_is_interrupted(const Meter *meter) {
    return meter_has_stopped(meter) || meter->nodes >= meter->pause_at;
}

// Counts a position. Returns false if the search must stop.
static inline bool meter_count(Meter *meter) {
    if (++meter->nodes >= meter->next_poll) {
        meter->next_poll = meter->nodes + METER_POLL_EVERY;
        meter->is_out_of_budget |= meter->budget.is_spent(meter->budget.context, meter->nodes);
    }
    return !meter_is_interrupted(meter);
}

// Lets the next search visit `nodes` positions before it is interrupted.
static inline void meter_allow(Meter *meter, uint64_t nodes) {
    meter->pause_at = meter->nodes + nodes;
}
