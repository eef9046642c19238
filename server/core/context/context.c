#include "server/core/context/context.h"

#include "common/wire/fields.h"

enum { LOG_LINE_BYTES = 170 }; // at most, with its time but without any names

#define AS_WORD(name) #name,
const char *const error_words[ERROR_COUNT] = {ERRORS(AS_WORD)};

bool context_init(Context *context, const CoreConfig *config, RandomSource random) {
    context->config = *config;
    context->counters_kind = (RecordKind){.txn = &context->txn,
                                          .state_offset = offsetof(CountersRecord, state),
                                          .state_size = sizeof(Counters)};
    STAILQ_INIT(&context->new_jobs);
    journal_init(&context->journal);
    context->secrets = random;
    peers_init(&context->peers, &context->txn, &context->clock, secrets_number(&context->secrets));
    context->counters = record_new(&context->counters_kind, sizeof(CountersRecord));
    return context->counters != NULL;
}

void context_free(Context *context) {
    peers_free(&context->peers);
    free(context->counters);
    journal_free(&context->journal);
    txn_free(&context->txn);
    buffer_free(&context->log);
}

Counters *context_change_counters(Context *context) {
    record_touch(&context->counters->record);
    return &context->counters->state;
}

Buffer *context_log(Context *context, LogLevel level, const char *event, const Code *game,
                    Peer *peer) {
    if (level > context->config.log_level || !peer_has_storage_left(peer)) return NULL;
    peer_use_storage(peer, LOG_LINE_BYTES);
    context_charge(context, COST_OF_LOG_LINE);
    Buffer *log = &context->log;
    if (log->length > 0) buffer_add_char(log, '\n');
    buffer_add_text(log, "level=");
    buffer_add_text(log, log_level_words[level]);
    field_word(log, "event", event);
    if (game) field_word(log, "game", game->text);
    if (peer) field_word(log, "address", peer->address.text);
    return log;
}

void context_log_text(Context *context, Peer *peer, const char *key, const char *text) {
    const size_t length_before = context->log.length;
    field_text(&context->log, key, text);
    peer_use_storage(peer, context->log.length - length_before);
}

void context_add_row(Context *context, Peer *payer, RowType type, const void *row, size_t size) {
    batch_add_row(&context->journal.batch, type, row, size);
    context_charge(context, COST_OF_ROW);
    peer_pay_for_row(payer, type, row);
}

Job *context_start_job(Context *context, const JobKind *kind, Record *owner, const Peer *peer) {
    context_charge(context, COST_OF_JOB);
    Job *job = calloc(1, kind->size);
    if (!job) return NULL;
    *job = (Job){.kind = kind,
                 .lane = kind->lane,
                 .address = peer ? peer->address.key : OPERATOR_KEY,
                 .owner = owner,
                 .references = 1};
    STAILQ_INSERT_TAIL(&context->new_jobs, job, in_queue);
    return job;
}
