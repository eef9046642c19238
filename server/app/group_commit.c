#include "server/app/group_commit.h"

#include <time.h>

#include "os/alarm.h"
#include "os/system.h"
#include "server/app/log.h"

enum { PROBE_EVERY_MS = 1000, PRUNE_EVERY_MS = 3600 * 1000, BETWEEN_BATCHES_MS = 5, DAY_S = 86400 };

enum { CROWD_GAMES = 3, GATHER_NS = 500000 };

static void recover(GroupCommit *keeper) {
    keeper->is_failing = false;
    evtimer_del(keeper->probe_timer);
    core_storage_recovered(keeper->core);
    log_event(LOG_WARN, "storage_recovered", NULL);
}

static void on_probe(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    GroupCommit *keeper = context;
    if (keeper->store->is_writable(keeper->store))
        recover(keeper);
    else
        alarm_set(keeper->probe_timer, PROBE_EVERY_MS);
}

static void on_prune(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    const GroupCommit *keeper = context;
    Problem problem;
    const PruneResult result = keeper->store->prune(
        keeper->store, time(NULL) - (int64_t)keeper->keep_days * DAY_S, &problem);
    if (result == PRUNE_FAILED) log_event(LOG_WARN, "prune_failed", "cause", problem.text, NULL);
    alarm_set(keeper->prune_timer, result == PRUNED_SOME ? BETWEEN_BATCHES_MS : PRUNE_EVERY_MS);
}

bool group_commit_init(GroupCommit *keeper, struct event_base *base, Store *store, Core *core,
                       int keep_days) {
    *keeper = (GroupCommit){.store = store, .core = core, .keep_days = keep_days};
    keeper->probe_timer = evtimer_new(base, on_probe, keeper);
    keeper->prune_timer = evtimer_new(base, on_prune, keeper);
    if (!keeper->probe_timer || !keeper->prune_timer) return false;
    if (keep_days > 0) on_prune(-1, 0, keeper);
    return true;
}

void group_commit_free(GroupCommit *keeper) {
    if (keeper->probe_timer) event_free(keeper->probe_timer);
    if (keeper->prune_timer) event_free(keeper->prune_timer);
}

void group_commit_commit(GroupCommit *keeper) {
    Problem problem;
    const int64_t started_ns = monotonic_ns();
    const TurnResult result = store_end_turn(keeper->store, keeper->core, &problem);
    if (result.saved_games > 0) {
        if (result.saved_games >= CROWD_GAMES && keeper->store->has_fixed_cost)
            keeper->rest_until_ns = started_ns + GATHER_NS;
        keeper->commits++;
        keeper->commit_ns += monotonic_ns() - started_ns;
        if (keeper->is_failing) recover(keeper);
    } else if (result.is_undone) {
        keeper->failed_commits++;
        if (keeper->is_failing) return;
        keeper->is_failing = true;
        log_event(LOG_ERROR, "storage_failed", "cause", problem.text, NULL);
        alarm_set(keeper->probe_timer, PROBE_EVERY_MS);
    }
}

// Under steady load, commits would follow each other with a move or two in each, and fill both the
// core and the disk. A few games, or a load that fills whole turns anyway, never wait here.
void group_commit_let_moves_gather(GroupCommit *keeper) {
    const int64_t rest_ns = keeper->rest_until_ns ? keeper->rest_until_ns - monotonic_ns() : 0;
    if (rest_ns > 0) nanosleep(&(struct timespec){.tv_nsec = (long)rest_ns}, NULL);
    keeper->rest_until_ns = 0;
}
