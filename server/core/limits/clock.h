// The core's idea of the time, which changes only between ticks.
#pragma once

#include "common/util/util.h"

typedef struct {
    int64_t ms;     // on a monotonic clock
    int64_t unix_s; // only for dates that are stored or shown
} Instant;

// Players' clocks and grace times run on game time. It starts with the first tick and stands still
// while nothing can be stored, so nobody is charged for time in which they could not move.
typedef struct {
    Instant now;
    int64_t started_ms;
    int64_t game_ms;
    bool has_started;
    bool is_stalled;
} Clock;

static inline void clock_advance(Clock *clock, Instant now) {
    if (!clock->has_started) clock->started_ms = clock->now.ms = now.ms;
    clock->has_started = true;
    if (!clock->is_stalled) clock->game_ms += now.ms - clock->now.ms;
    clock->now = now;
}
