// The problem. A commit costs about as much for one move as for a hundred, and no move may be
// confirmed before its commit.
//
// The way. All that a tick changed is one Batch, and so one commit. The busier the server, the more
// arrives during each commit, and the more moves share the next. Under a steady middling load that
// is not enough: commits would follow each other with a move or two in each. So after a commit of
// several games the loop rests briefly, to let moves gather. A few games never wait for that, nor
// does a server with work left over.
//
// The guarantee. A batch is saved whole or not at all. When it is not, the core undoes the tick and
// stops the players' clocks, and a probe tries the disk each second until it works again.
#include "server/app/group_commit.h"

#include <time.h>

#include "os/alarm.h"
#include "os/log.h"
#include "os/system.h"

enum {
    WATCH_EVERY_MS = 500,
    PROBE_EVERY_MS = 1000,
    PRUNE_EVERY_MS = 3600 * 1000,
    BETWEEN_BATCHES_MS = 5
};

enum { CROWD_GAMES = 3, GATHER_NS = 500000 };

static void fail(GroupCommit *self, const Problem *problem) {
    if (self->is_failing) return;
    self->is_failing = true;
    log_event(LOG_ERROR, "storage_failed", "cause", problem->text, NULL);
    alarm_set(self->probe_timer, PROBE_EVERY_MS);
}

static void on_watch(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    GroupCommit *self = context;
    Problem problem;
    if (!store_look_after_files(self->store, &problem)) fail(self, &problem);
    alarm_set(self->watch_timer, store_scrub(self->store) ? BETWEEN_BATCHES_MS : WATCH_EVERY_MS);
}

static void recover(GroupCommit *self) {
    self->is_failing = false;
    evtimer_del(self->probe_timer);
    core_storage_recovered(self->core);
    log_event(LOG_WARN, "storage_recovered", NULL);
}

static void on_probe(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    GroupCommit *self = context;
    if (store_is_writable(self->store))
        recover(self);
    else
        alarm_set(self->probe_timer, PROBE_EVERY_MS);
}

static void on_prune(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    const GroupCommit *self = context;
    Problem problem;
    const PruneResult result = store_prune(self->store, time(NULL), self->keep_days, &problem);
    if (result == PRUNED_ALL) log_event(LOG_DEBUG, "pruned", NULL);
    if (result == PRUNE_FAILED) log_event(LOG_WARN, "prune_failed", "cause", problem.text, NULL);
    alarm_set(self->prune_timer, result == PRUNED_SOME ? BETWEEN_BATCHES_MS : PRUNE_EVERY_MS);
}

bool group_commit_init(GroupCommit *self, struct event_base *base, Store *store, Core *core,
                       int keep_days) {
    *self = (GroupCommit){.store = store, .core = core, .keep_days = keep_days};
    self->probe_timer = evtimer_new(base, on_probe, self);
    self->prune_timer = evtimer_new(base, on_prune, self);
    self->watch_timer = evtimer_new(base, on_watch, self);
    if (!self->probe_timer || !self->prune_timer || !self->watch_timer) return false;
    if (!store_is_in_memory(store)) alarm_set(self->watch_timer, WATCH_EVERY_MS);
    on_prune(-1, 0, self);
    return true;
}

void group_commit_free(GroupCommit *self) {
    if (self->probe_timer) event_free(self->probe_timer);
    if (self->watch_timer) event_free(self->watch_timer);
    if (self->prune_timer) event_free(self->prune_timer);
}

bool group_commit_save(GroupCommit *self, const Batch *batch) {
    Problem problem;
    const int64_t started_ns = monotonic_ns();
    if (!store_save(self->store, batch, &problem)) {
        self->failed_commits++;
        fail(self, &problem);
        return false;
    }
    if (batch->entry_count >= CROWD_GAMES && !store_is_in_memory(self->store))
        self->rest_until_ns = started_ns + GATHER_NS;
    self->commits++;
    self->commit_ns += monotonic_ns() - started_ns;
    if (self->is_failing) recover(self);
    return true;
}

void group_commit_let_moves_gather(GroupCommit *self) {
    const int64_t rest_ns = self->rest_until_ns ? self->rest_until_ns - monotonic_ns() : 0;
    if (rest_ns > 0) nanosleep(&(struct timespec){.tv_nsec = (long)rest_ns}, NULL);
    self->rest_until_ns = 0;
}
