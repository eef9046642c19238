// Looks after the store for the loop: saves batches, watches the files, and prunes.
#pragma once

#include <event2/event.h>

#include "server/store/store.h"

typedef struct {
    Store *store;
    Core *core;
    int keep_days; // 0 keeps everything
    bool is_failing;
    int64_t rest_until_ns;
    struct event *watch_timer;
    struct event *probe_timer;
    struct event *prune_timer;

    uint64_t commits;
    uint64_t failed_commits;
    int64_t commit_ns; // in all
} GroupCommit;

bool group_commit_init(GroupCommit *self, struct event_base *base, Store *store, Core *core,
                       int keep_days);
void group_commit_free(GroupCommit *self);
bool group_commit_save(GroupCommit *self, const Batch *batch);

// After a commit of several games, sleeps out the rest of half a millisecond.
void group_commit_let_moves_gather(GroupCommit *self);
