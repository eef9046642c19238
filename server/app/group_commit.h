// Saves each tick's batch, and finds out when a store that has failed works again.
#pragma once

#include "server/http/http.h"
#include "server/store/store.h"

typedef struct {
    Store *store;
    Core *core;
    bool is_failing;
    int64_t rest_until_ns;
    struct event *probe_timer;

    uint64_t commits;
    uint64_t failed_commits;
    int64_t commit_ns; // the total over all commits
    int64_t longest_commit_ns;
} GroupCommit;

bool group_commit_init(GroupCommit *self, struct event_base *base, Store *store, Core *core);
bool group_commit_save(GroupCommit *self, const Batch *batch);

// Logs the cause, and probes the store until it works. Further calls until then do nothing.
void group_commit_fail(GroupCommit *self, const char *cause);

// After a commit of several games, sleeps until half a millisecond has passed since it began.
void group_commit_let_moves_gather(GroupCommit *self);

// metrics.c: the server's figures, in Prometheus's text format.
Monitor metrics_monitor(const GroupCommit *group_commit);
