// Background threads.
#pragma once

#include <pthread.h>

#include "common/util/util.h"

// A lock that two threads take in turns. A plain mutex may let one of them back in again and again
// while the other waits.
typedef struct {
    pthread_mutex_t door;
    pthread_mutex_t room;
} Turnstile;

#define TURNSTILE_INITIALIZER \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER }

void turnstile_enter(Turnstile *turnstile);
void turnstile_leave(Turnstile *turnstile);

// The new thread takes no signals: they all belong to the event loop.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *context);

// Calls `work` with each index below `count`, 0 on this thread and the others on one each, and
// waits for them. An index whose thread cannot be started is left out.
void threads_run_together(int count, void (*work)(void *context, int index), void *context);
