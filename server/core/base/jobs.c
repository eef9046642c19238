#include "server/core/base/jobs.h"

#include <stdlib.h>

#include "server/core/world.h"

Job *job_start(Core *core, JobKind kind) {
    Job *job = calloc(1, sizeof *job);
    if (!job) return NULL;
    job->kind = kind;
    STAILQ_INSERT_TAIL(&core->new_jobs, job, in_outbox);
    return job;
}

static void job_free(Job *job) {
    const RoundRecord *rounds = (const void *)job->replay.rounds.data;
    for (size_t i = 0; i < job->replay.rounds.length / sizeof *rounds; i++)
        round_record_release_names(&rounds[i]);
    buffer_free(&job->replay.rounds);
    free(job);
}

void job_release(Job *job) {
    if (!job) return;
    if (job->is_finished)
        job_free(job);
    else
        job->is_cancelled = true;
}

Job *core_next_job(Core *core) {
    for (Job *job = NULL; (job = STAILQ_FIRST(&core->new_jobs));) {
        STAILQ_REMOVE_HEAD(&core->new_jobs, in_outbox);
        if (!job->is_cancelled) return job;
        job_free(job);
    }
    return NULL;
}

void core_finish_job(Core *core, Job *job) {
    job->is_finished = true;
    if (job->is_cancelled)
        job_free(job);
    else if (job->session)
        session_wake(&core->sessions, job->session);
    else
        registry_refile(&core->lobby, job->game);
}
