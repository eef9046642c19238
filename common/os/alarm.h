// Timeouts for libevent, in the milliseconds that the rest of the code counts in.
#pragma once

#include <event2/event.h>

#include "common/os/system.h"

// Adds the event, to run after that delay at the latest. A negative delay counts as 0.
static inline bool alarm_set(struct event *event, int64_t delay_ms) {
    const int64_t ms = larger(delay_ms, 0);
    const struct timeval delay = {(time_t)(ms / 1000), (suseconds_t)(ms % 1000 * 1000)};
    return event_add(event, &delay) == 0;
}

// The callback of an event that only has to wake the loop.
static inline void only_wake(evutil_socket_t fd UNUSED, short what UNUSED, void *context UNUSED) {
}
