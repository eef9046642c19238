// Schedules the transports' costly work: TLS handshakes and records, HTTP requests, and WebSocket
// frames. A thousand of those in one pass of the loop would hold up every game, and none of it
// reaches the core's scheduler. So a ready socket only schedules its task, and between ticks the
// tasks run for a bounded time. Addresses take turns by the time measured, then their connections.
#pragma once

#include "server/net/connection_limits.h"

typedef struct Task Task;

typedef struct {
    FairQueue peers;
} Tasks;

// Returns NULL when out of memory.
Task *task_new(Tasks *tasks, NetPeer *peer, void (*run)(void *context), void *context);

// May be called at any time, even from the task itself. Accepts NULL.
void task_free(Task *task);

void task_schedule(Task *task);
bool task_is_scheduled(const Task *task);

static inline bool tasks_are_waiting(const Tasks *tasks) {
    return !fair_queue_is_empty(&tasks->peers);
}

void tasks_run(Tasks *tasks);
