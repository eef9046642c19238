// The log: one line of key=value fields per event, on standard error.
#pragma once

#include "common/util/buffer.h"
#include "common/wire/log_level.h"

void log_set_level(LogLevel level);

// The arguments after `event` are pairs of key and value, as strings, and then NULL.
void log_event(LogLevel level, const char *event, ...) __attribute__((sentinel));

// Rate-limits an event that a client can cause at will: returns true at most once in ten seconds.
bool log_may_repeat(int64_t *quiet_until_ms);

// Writes the lines of one tick, all at once, and empties the buffer.
void log_write(Buffer *lines);
