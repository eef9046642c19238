// Exponential backoff: how long to wait before connecting again.
#pragma once

#include "common/util/util.h"

enum { FIRST_BACKOFF_MS = 100, LONGEST_BACKOFF_MS = 3000 };

// Each failure doubles the wait. A server that accepts and then hangs up has failed too, so only a
// connection that lasted resets the wait.
static inline int next_backoff_ms(int rest_ms, int64_t lasted_ms) {
    if (rest_ms == 0 || lasted_ms >= LONGEST_BACKOFF_MS) return FIRST_BACKOFF_MS;
    return (int)smaller(2 * (int64_t)rest_ms, LONGEST_BACKOFF_MS);
}
