// The whole server, without I/O. This is the one header that the edge includes.
//
// The edge tells the core what happened (core_connect, session_receive, job_finish, ...),
// which only takes note. All work is done in core_tick, in four steps:
//
//   1. run     the timers that are due and the commands that have arrived, in memory
//   2. commit  what changed, through `save`; if that fails, undo step 1 and run it again read-only
//   3. release the output, the jobs and the log
//   4. reap    what was closed
//
// So between ticks no output holds anything that is not stored, and the edge may write at will.
#pragma once

#include "server/core/context/errors.h"
#include "server/core/context/jobs.h"
#include "server/core/limits/address.h"
#include "server/core/limits/clock.h"
#include "server/core/limits/config.h"
#include "server/core/rows/tournament_rows.h"
#include "server/core/session/link.h"
#include "server/core/txn/batch.h"

typedef struct Core Core;

// The callbacks through which a tick does its I/O. None is called while commands run.
typedef struct {
    void *context;
    bool (*code_has_history)(void *context, const char *code);
    bool (*save)(void *context, const Batch *batch); // stores all of the batch, or none
    void (*flush)(void *context, Session *session);  // its output or its SessionFate may be new
    void (*start_job)(void *context, Job *job);
    void (*write_log)(void *context, Buffer *lines);
} Edge;

CoreConfig core_default_config(void);
Core *core_new(const CoreConfig *config, RandomSource random);

// Every job that was handed out must have come back.
void core_free(Core *core);

// Call these before the first tick, in this order: the counts that must go on growing, the
// sanctions, the unfinished tournaments, and then each record's latest entry, oldest first.
void core_restore_counts(Core *core, uint64_t sequence, LastIds last_ids);
RestoreResult core_restore_sanction(Core *core, const SanctionRow *row);
RestoreResult core_restore_tournament(Core *core, const TournamentQuery *stored,
                                      const PlayerSource *players);
RestoreResult core_restore_entry(Core *core, const Entry *entry, uint64_t sequence,
                                 const PlayerSource *players);

// The store must not prune a player who is logged in or holds a seat.
bool core_uses_player(const Core *core, PlayerId id);

// `link` is the edge's own handle for the connection. NULL when out of memory.
Session *core_connect(Core *core, void *link, const PeerAddress *address);
void core_shut_down(Core *core);

// Game time stands still from a failed commit until the next good one, or until this call.
void core_storage_recovered(Core *core);
// Whether game time stands still. A batch that ran out of memory counts as a failed commit.
bool core_is_stalled(const Core *core);

void core_tick(Core *core, const Edge *edge, Instant now);

// When the next tick is due if nothing else happens, or NEVER.
int64_t core_next_deadline_ms(const Core *core);

typedef struct {
    size_t connections;
    size_t games;
    bool has_tournaments; // unfinished ones
    LastIds last_ids;
    Counters counters;
} CoreStats;

CoreStats core_stats(const Core *core);
