// The fair queue of jobs for one pool of threads. Addresses take turns by the time that their jobs
// have used. Within an address the computer's moves get three quarters of the time while other jobs
// wait, and each kind goes oldest first.
//
// The caller does the locking.
#pragma once

#include "common/util/fair_queue.h"
#include "common/util/hash_table.h"
#include "server/core/core.h"

// One address's jobs.
typedef struct {
    HashNode by_address;
    FairNode in_line;
    JobQueue moves;
    JobQueue others;
    size_t move_count; // of waiting jobs, as is other_count
    size_t other_count;
    size_t running_count;
    size_t running_move_count;
    int64_t owed_to_others_us; // moves go first unless this is positive
} Flow;

// It starts zeroed, apart from its table.
typedef struct {
    HashTable by_address;
    FairQueue flows;
    size_t count;              // of waiting jobs
    size_t waiting_flow_count; // of flows with a waiting job
} JobLine;

void job_line_free(JobLine *line);

// Finds or makes an address's flow, or returns NULL when out of memory. job_line_take may free any
// flow that has no waiting or running job.
Flow *job_line_flow(JobLine *line, uint64_t address);

void job_line_add(JobLine *line, Flow *flow, Job *job, bool goes_first);

// Returns NULL if no job is waiting. Call job_line_charge when the job has run.
Job *job_line_take(JobLine *line, Flow **flow);
void job_line_charge(JobLine *line, Flow *flow, const Job *job, int64_t used_us);

static inline size_t flow_waiting_count(const Flow *flow) {
    return flow->move_count + flow->other_count;
}
