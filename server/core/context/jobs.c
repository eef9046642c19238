#include "server/core/context/jobs.h"
#include "server/core/txn/transaction.h"

static void job_free(Job *job) {
    if (job->kind->destroy) job->kind->destroy(job);
    free(job);
}

void job_retain(Job *job) {
    if (job) job->references++;
}

void job_release(Job *job) {
    if (!job || --job->references > 0) return;
    if (job->is_finished)
        job_free(job);
    else
        job->is_cancelled = true;
}

void job_finish(Job *job) {
    job->is_finished = true;
    if (job->is_cancelled)
        job_free(job);
    else
        job->owner->kind->reindex(job->owner);
}

Job *job_queue_take(JobQueue *queue) {
    Job *job = STAILQ_FIRST(queue);
    if (job) STAILQ_REMOVE_HEAD(queue, in_queue);
    return job;
}
