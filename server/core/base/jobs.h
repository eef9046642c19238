// The life of a job inside the core.
#pragma once

#include "server/core/core.h"

// Queues a job for the edge. The caller fills in its owner and request. NULL when out of memory.
Job *job_start(Core *core, JobKind kind);

// The owner is done with it. A job that is still out is cancelled, and freed when it comes back.
void job_release(Job *job);
