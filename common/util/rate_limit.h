// A rate limit that allows a burst. Its whole state is the time at which it will be full again.
#pragma once

#include "common/util/util.h"

typedef struct {
    int64_t full_at_ms;
} RateLimit;

static inline bool rate_limit_is_exceeded(RateLimit limit, int64_t now_ms, int burst,
                                          int every_ms) {
    return limit.full_at_ms - now_ms > (int64_t)(burst - 1) * every_ms;
}

static inline void rate_limit_spend(RateLimit *limit, int64_t now_ms, int every_ms) {
    limit->full_at_ms = larger(limit->full_at_ms, now_ms) + every_ms;
}
