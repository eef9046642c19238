// What every layer of the core works with. It holds no session, game or player.
#pragma once

#include "server/core/base/clock.h"
#include "server/core/base/config.h"
#include "server/core/base/costs.h"
#include "server/core/base/counters.h"
#include "server/core/base/jobs.h"
#include "server/core/base/peers.h"
#include "server/core/base/secrets.h"
#include "server/core/txn/journal.h"

// A record, so that a tick which is rolled back counts nothing.
typedef struct {
    Record record;
    Counters state;
} CountersRecord;

typedef struct {
    CoreConfig config;
    Clock clock;
    Txn txn;
    Journal journal;
    Secrets secrets;
    Peers peers;
    int64_t tick_cost; // so far
    JobQueue new_jobs;
    Buffer log; // this tick's lines
    RecordKind counters_kind;
    CountersRecord counters;
    bool is_shutting_down;
} Context;

// The context must be zeroed, and is to be freed even if this fails.
bool context_init(Context *context, const CoreConfig *config, RandomSource random);
void context_free(Context *context);

// The counters, ready to be changed.
Counters *context_count(Context *context);

// Starts a line of the log, and returns it for more fields; NULL if that level is off, or if
// the address that caused it has used up its storage. The game and the address may be NULL.
Buffer *context_log(Context *context, LogLevel level, const char *event, const Code *game,
                    Peer *peer);

// Queues a job for the edge, with one reference for its owner. The peer may be NULL. NULL when out
// of memory.
Job *context_start_job(Context *context, const JobKind *kind, Record *owner, const Peer *peer);

static inline int64_t context_most_tick_cost(const Context *context) {
    return context->config.commits_to_file ? COST_OF_STORED_TICK : COST_OF_TICK;
}
