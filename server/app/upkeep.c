#include "server/app/upkeep.h"

#include <time.h>

#include "common/os/alarm.h"
#include "common/os/log.h"

enum { WATCH_EVERY_MS = 500, PRUNE_EVERY_MS = 3600 * 1000, BETWEEN_BATCHES_MS = 5 };

static void on_watch(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    const Upkeep *upkeep = context;
    Store *store = upkeep->group_commit->store;
    Problem problem;
    if (!store_look_after_files(store, &problem))
        group_commit_fail(upkeep->group_commit, problem.text);
    alarm_set(upkeep->watch_timer, store_scrub(store) ? BETWEEN_BATCHES_MS : WATCH_EVERY_MS);
}

static void on_prune(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    const Upkeep *upkeep = context;
    Problem problem;
    const PruneResult result =
        store_prune(upkeep->group_commit->store, time(NULL), upkeep->keep_days, &problem);
    if (result == PRUNED_ALL) log_event(LOG_DEBUG, "pruned", NULL);
    if (result == PRUNE_FAILED) log_event(LOG_WARN, "prune_failed", "cause", problem.text, NULL);
    alarm_set(upkeep->prune_timer, result == PRUNED_SOME ? BETWEEN_BATCHES_MS : PRUNE_EVERY_MS);
}

bool upkeep_init(Upkeep *upkeep, struct event_base *base, GroupCommit *group_commit,
                 int keep_days) {
    *upkeep = (Upkeep){.group_commit = group_commit,
                       .keep_days = keep_days,
                       .watch_timer = evtimer_new(base, on_watch, upkeep),
                       .prune_timer = evtimer_new(base, on_prune, upkeep)};
    if (!upkeep->watch_timer || !upkeep->prune_timer) return false;
    if (!store_is_in_memory(group_commit->store)) alarm_set(upkeep->watch_timer, WATCH_EVERY_MS);
    on_prune(-1, 0, upkeep);
    return true;
}

void upkeep_free(Upkeep *upkeep) {
    if (upkeep->watch_timer) event_free(upkeep->watch_timer);
    if (upkeep->prune_timer) event_free(upkeep->prune_timer);
}
