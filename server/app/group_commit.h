// Looks after the store for the loop: commits turns, watches for the end of a failure, and prunes.
#pragma once

#include <event2/event.h>

#include "server/store/store.h"

typedef struct {
    Store *store;
    Core *core;
    int keep_days; // 0 keeps everything
    bool is_failing;
    int64_t rest_until_ns;
    struct event *probe_timer;
    struct event *prune_timer;

    uint64_t commits;
    uint64_t failed_commits;
    int64_t commit_ns; // in all
} GroupCommit;

bool group_commit_init(GroupCommit *keeper, struct event_base *base, Store *store, Core *core,
                       int keep_days);
void group_commit_free(GroupCommit *keeper);
void group_commit_commit(GroupCommit *keeper);

// After a commit of several games, sleeps out the rest of half a millisecond.
void group_commit_let_moves_gather(GroupCommit *keeper);
