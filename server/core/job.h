// Work that the core cannot do itself: a search, or a look into the history.
//
// The edge takes a job with core_next_job, fills in its result, and must return it with
// core_finish_job. Meanwhile it may use the job on any thread, as the core only sets
// `is_cancelled`.
#pragma once

#include <stdatomic.h>
#include <sys/queue.h>

#include "common/rules/search.h"
#include "common/util/buffer.h"
#include "server/core/game/records.h"

typedef enum { JOB_COMPUTER_MOVE, JOB_SOLVE, JOB_REPLAY } JobKind;

typedef struct {
    Code code;
    uint64_t last_round_id; // where the chain starts; 0 to look the code up among closed games
    Buffer rounds;          // the result: RoundRecords, latest first, each holding its names
    size_t max_rounds;
} Replay;

typedef struct Job {
    JobKind kind;
    atomic_bool is_cancelled;
    bool is_refused; // the edge had no room for it, or could not read the history
    int64_t most_ms; // that the computer's clock allows; 0 if it has none
    Question question;
    Answer answer;
    Replay replay;

    // The edge's own, while it has the job.
    int64_t deadline_ms;
    STAILQ_ENTRY(Job) in_queue;

    // The core's own.
    bool is_finished;
    const struct Command *command; // gives the reply, if a session asked
    struct Session *session;
    struct Game *game;
    STAILQ_ENTRY(Job) in_outbox;
} Job;
