// The whole server, without I/O.
//
// The edge tells the core what happened (core_connect, core_receive, ...), which only takes note.
// All work is done in a turn:
//
//   1. core_run       runs commands and timers, filling the outbox and the journal
//   2. core_journal   is stored by the edge, which then calls core_commit;
//                     if storing fails, core_roll_back undoes the turn and runs it again read-only
//   3. core_next_touched names each session with output to send; core_next_job hands out slow work
//   4. core_reap      frees what the turn closed
//
// So between turns the outbox holds nothing that is not stored, and the edge may write at will.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/util/buffer.h"
#include "server/core/base/errors.h"
#include "server/core/game/records.h"
#include "server/core/job.h"

typedef struct Core Core;
typedef struct Session Session;

#define NEVER INT64_MAX

typedef enum { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG } LogLevel;
extern const char *const log_level_words[];

typedef struct {
    int grace_s;
    int idle_s;
    int max_held_games;
    bool allows_chat;
    const char *web_url; // NULL if there is no page to link to
    LogLevel log_level;
} CoreConfig;

CoreConfig core_default_config(void);

// Where codes, tokens and the toss come from. A test supplies a seeded generator.
typedef struct {
    void *context;
    void (*random_bytes)(void *context, void *bytes, size_t size);
    bool (*code_has_history)(void *context, const char *code); // optional
} Chance;

Core *core_new(const CoreConfig *config, Chance chance);
void core_free(Core *core);

// Brings back stored games, oldest entry first, before the first turn.
RestoreResult core_restore(Core *core, const GameRecord *record, uint64_t sequence);
void core_restore_counters(Core *core, uint64_t sequence, uint64_t last_round_id);

// What happened. `link` is the edge's own handle for the connection.
Session *core_connect(Core *core, void *link);
void core_receive(Core *core, Session *session, const char *bytes, size_t size);
void core_end_input(Core *core, Session *session);
void core_sent(Core *core, Session *session, size_t size);
void core_drop(Core *core, Session *session); // the edge must then forget the session
void core_finish_job(Core *core, Job *job);
void core_shut_down(Core *core);

// The turn. `now_ms` is on a monotonic clock.
void core_run(Core *core, int64_t now_ms);
const Journal *core_journal(Core *core);
void core_commit(Core *core);
void core_roll_back(Core *core);
Session *core_next_touched(Core *core);
Job *core_next_job(Core *core);
Buffer *core_notes(Core *core); // lines for the log, which the edge empties
void core_reap(Core *core);

// Game time stands still from a failed commit until the next good one, or until this call.
void core_storage_recovered(Core *core);

// Sessions with work waiting, and when the next turn is due if nothing else happens.
size_t core_ready_count(const Core *core);
int64_t core_next_deadline_ms(const Core *core);

typedef enum {
    SESSION_OPEN,
    SESSION_FINISHED, // all is said and sent: close the connection politely
    SESSION_BROKEN,   // close it now, and send nothing more
} SessionFate;

void *session_link(const Session *session);
const Buffer *session_output(const Session *session);
bool session_wants_input(const Session *session);
bool session_is_searching(const Session *session);
SessionFate session_fate(const Session *session);

// Counts since the server started.
typedef struct {
    uint64_t moves;
    uint64_t rounds;
    uint64_t errors[ERROR_COUNT];
} Counters;

typedef struct {
    size_t connections;
    size_t games;
    int64_t uptime_s;
    Counters counters;
} CoreStats;

CoreStats core_stats(const Core *core);
