// A string that never changes, so that a session, a seat and the undo log can share one copy.
#pragma once

#include "common/util/util.h"

typedef struct {
    uint32_t references;
    char text[];
} SharedText;

// Returns a copy with one reference, or NULL when out of memory.
SharedText *shared_text_new(const char *text);

// These three accept NULL.
SharedText *shared_text_retain(SharedText *shared);
void shared_text_release(SharedText *shared);
void shared_text_assign(SharedText **slot, SharedText *shared);
