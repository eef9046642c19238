// The store's chores, done in small pieces between ticks: watching its files, taking forgotten
// names out of the history, and pruning that.
#pragma once

#include "server/app/group_commit.h"

typedef struct {
    GroupCommit *group_commit;
    int keep_days; // 0 keeps everything
    struct event *watch_timer;
    struct event *prune_timer;
} Upkeep;

bool upkeep_init(Upkeep *upkeep, struct event_base *base, GroupCommit *group_commit, int keep_days);
void upkeep_free(Upkeep *upkeep);
