// What every layer of the core works with. It holds no session, game or player.
#pragma once

#include "server/core/context/errors.h"
#include "server/core/context/jobs.h"
#include "server/core/context/secrets.h"
#include "server/core/limits/costs.h"
#include "server/core/limits/peers.h"
#include "server/core/txn/journal.h"

// The counters are a record, so that a tick which is rolled back counts nothing.
typedef struct {
    Record record;
    Counters state;
} CountersRecord;

typedef struct {
    CoreConfig config;
    Clock clock;
    Txn txn;
    Journal journal;
    RandomSource secrets;
    Peers peers;
    int64_t charged_cost; // see context_tick_cost
    JobQueue new_jobs;
    Buffer log; // this tick's lines
    RecordKind counters_kind;
    CountersRecord *counters;
    bool is_shutting_down;
} Context;

// The context must be zeroed, and is to be freed even if this fails.
bool context_init(Context *context, const CoreConfig *config, RandomSource random);
void context_free(Context *context);

// Saves the counters for a rollback, and returns them for the caller to change.
Counters *context_change_counters(Context *context);

// Starts a line of the log, and returns it for more fields; NULL if that level is off, or if
// the address that caused it has used up its storage. The game and the address may be NULL.
Buffer *context_log(Context *context, LogLevel level, const char *event, const Code *game,
                    Peer *peer);

// Adds a field of a user's own text to the line that context_log started for that address.
void context_log_text(Context *context, Peer *peer, const char *key, const char *text);

// Adds a row to the tick's batch. `payer` is charged for its room on the disk, and may be NULL.
void context_add_row(Context *context, Peer *payer, RowType type, const void *row, size_t size);

// Queues a job for the edge, with one reference for its owner. The peer may be NULL. Returns NULL
// when out of memory.
Job *context_start_job(Context *context, const JobKind *kind, Record *owner, const Peer *peer);

// What this tick has cost so far, in the units of costs.h. Games, players and tournaments keep no
// account of their own: what they do shows in the undo log, the batch and the output.
static inline int64_t context_tick_cost(const Context *context) {
    return context->charged_cost + (int64_t)context->txn.length +
           (int64_t)context->txn.changed_count * COST_OF_CHANGE;
}

// Adds the cost of work that context_tick_cost would not otherwise see.
static inline void context_charge(Context *context, int64_t cost) {
    context->charged_cost += cost;
}

// A tick that changes many games goes on for longer, so that they share its commit. Work that
// changes nothing, such as a flood of queries, has no such reason to keep replies waiting.
static inline int64_t context_tick_budget(const Context *context) {
    return smaller(COST_OF_TICK + (int64_t)context->txn.changed_count * EXTRA_FOR_CHANGE,
                   COST_OF_LONGEST_TICK);
}
