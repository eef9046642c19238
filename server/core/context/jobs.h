// Work that is too slow for a tick: a search, or a look into the history.
//
// Each kind of job is a struct that starts with a Job and holds its own question and result. The
// edge runs it on any thread, and must hand it back with job_finish. Meanwhile the core
// touches nothing in it but `is_cancelled` and its own fields, so no lock is needed.
#pragma once

#include <stdatomic.h>
#include <sys/queue.h>

#include "common/rules/review.h"
#include "server/core/rows/history.h"

// Jobs wait only for those in the same lane, except that moves and solves share their threads.
typedef enum { LANE_QUICK, LANE_MOVE, LANE_SOLVE, LANE_HISTORY } JobLane;

// What the edge lends a job while it runs.
typedef struct {
    struct Engine *engine;
    Budget budget;
    History *history;
} JobTools;

typedef struct Job Job;

typedef struct {
    size_t size;
    JobLane lane;
    bool (*run)(Job *job, JobTools *tools); // false if more time might give a better result
    void (*destroy)(Job *job);              // optional: frees what the result holds
} JobKind;

struct Job {
    const JobKind *kind;
    JobLane lane;
    uint64_t address; // the key of the address that it is for
    int64_t
        most_ms; // the most that a review may take, or the computer's clock allows; 0 for no limit
    int64_t used_ms; // set by the edge: how long it ran, not counting its wait
    atomic_bool is_cancelled;
    bool is_refused; // the edge had no room for it

    // Only the edge uses these, while it has the job.
    int64_t deadline_ms;
    bool is_urgent;
    STAILQ_ENTRY(Job) in_queue;

    // Only the core uses these.
    struct Record *owner; // is reindexed when the job comes back
    unsigned references;
    bool is_finished;
};

typedef STAILQ_HEAD(JobQueue, Job) JobQueue;

// Both accept NULL. A job that nobody refers to is cancelled, and freed once it has come back.
void job_retain(Job *job);
void job_release(Job *job);

void job_finish(Job *job);

// NULL if the queue is empty.
Job *job_queue_take(JobQueue *queue);
