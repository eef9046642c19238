#include "server/core/base/context.h"

#include <stdlib.h>

#include "common/wire/fields.h"

bool context_init(Context *context, const CoreConfig *config, RandomSource random) {
    context->config = *config;
    context->counters_kind = (RecordKind){.txn = &context->txn,
                                          .state_offset = offsetof(CountersRecord, state),
                                          .state_size = sizeof(Counters)};
    STAILQ_INIT(&context->new_jobs);
    journal_init(&context->journal);
    return secrets_init(&context->secrets, random) &&
           record_init(&context->counters.record, &context->counters_kind);
}

void context_free(Context *context) {
    secrets_free(&context->secrets);
    journal_free(&context->journal);
    txn_free(&context->txn);
    buffer_free(&context->log);
}

Counters *context_count(Context *context) {
    record_touch(&context->counters.record);
    return &context->counters.state;
}

Buffer *context_log(Context *context, LogLevel level, const char *event) {
    if (level > context->config.log_level) return NULL;
    Buffer *log = &context->log;
    if (log->length > 0) buffer_add_char(log, '\n');
    buffer_add_text(log, "level=");
    buffer_add_text(log, log_level_words[level]);
    field_word(log, "event", event);
    return log;
}

Job *context_start_job(Context *context, const JobKind *kind, Record *owner) {
    Job *job = calloc(1, kind->size);
    if (!job) return NULL;
    *job = (Job){.kind = kind, .lane = kind->lane, .address = 1, .owner = owner, .references = 1};
    STAILQ_INSERT_TAIL(&context->new_jobs, job, in_queue);
    return job;
}
