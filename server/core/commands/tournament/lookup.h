// Finding the tournament that a command names: in memory, or by a job in the store.
#pragma once

#include "server/core/protocol/call.h"

// A job that reads one. A command's own job may start with it.
typedef struct {
    Job job;
    TournamentQuery query;
    const Command *command;
    bool is_read;
} TournamentJob;

static inline TournamentJob *tournament_job_of(Job *job) {
    return CONTAINER_OF(job, TournamentJob, job);
}

bool tournament_job_read(Job *job, JobTools *tools);
void tournament_job_free(Job *job);

bool call_needs_tournament_code(Call *call, Code *code);
// For the end of such a job.
bool call_needs_found_tournament(Call *call, const TournamentJob *job);

// The unfinished tournament whose code is the argument. NULL if the command has been refused, or
// will be answered by a job that looks for a finished one.
Tournament *call_needs_live_tournament(Call *call);
