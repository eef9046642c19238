// Threads that run the core's jobs, so that the event loop never waits for one.
#pragma once

#include <event2/event.h>

#include "server/core/core.h"

enum {
    SOLVE_BUDGET_MS = 2000,
    LEAST_SOLVE_MS = 300, // even if its whole budget was spent in the queue
    MOVE_BUDGET_MS = 600,
    MAX_WAITING_SOLVES = 32, // per address. Other jobs are bounded by the connection limit
};

typedef struct Workers Workers;

typedef struct {
    int search_threads;
    History *history;
    void (*on_jobs_done)(void *context); // optional; after job_finish, on the loop's thread
    void *context;
} WorkersConfig;

Workers *workers_new(struct event_base *base, const WorkersConfig *config);
void workers_submit(Workers *workers, Job *job);

// Cuts the searches short, and hands back every job.
void workers_free(Workers *workers);
