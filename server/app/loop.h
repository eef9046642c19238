// The event loop: it waits for sockets and timers, and then gives the core a tick.
#pragma once

#include "server/app/group_commit.h"
#include "server/workers/workers.h"

typedef struct {
    Net net;
    Store *store;
    GroupCommit group_commit;
    Workers *workers;
    int keep_days; // 0 keeps the whole history
    struct event *watch_timer;
    struct event *prune_timer;
    struct event *alarm; // wakes the loop for the core's next deadline
    int64_t alarm_ms;
    int64_t due_ms; // when the next tick is meant to begin, at the latest
    int reads;      // from sockets, since the latest tick
    int reads_per_tick;
    int64_t ticked_ms;  // when the latest tick began
    int64_t paused_ms;  // the total of all pauses, by which the core's clock is behind
    int64_t give_up_ms; // when a shutdown stops waiting for connections to close
} Loop;

// Makes the event base, so that listeners can be opened. Call loop_free even if this fails.
bool loop_init(Loop *loop, const LimitsConfig *limits);

typedef struct {
    CoreConfig core;
    const char *db_path; // NULL for memory
    Sync sync;
    int keep_days;
    int search_threads;
} LoopConfig;

// Makes the core, the store, the server's own certificate and the workers.
bool loop_load(Loop *loop, const LoopConfig *config, Problem *problem);

// Handles the ready events once, then ticks. Returns false if waiting for events fails.
bool loop_step(Loop *loop, bool may_wait);

// Runs until loop_stop is called, and closes every connection. Returns false if a step fails,
// because the loop would then spin without handling anything, even signals.
bool loop_run(Loop *loop);

// Says BYE to everyone, and allows a moment for that to be sent.
void loop_stop(Loop *loop);
void loop_free(Loop *loop);
