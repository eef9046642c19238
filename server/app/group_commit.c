// A commit costs about as much for one move as for a hundred, and no move may be confirmed before
// its commit.
//
// Everything that a tick changed is one Batch, and so one commit. The busier the server, the more
// arrives during each commit, and the more moves share the next. Under a steady middling load that
// is not enough: commits would follow each other with a move or two in each. So after a commit of
// several games the loop rests briefly, to let moves gather. A few games never wait for that, nor
// does a server with work left over.
//
// A batch is saved whole or not at all. If saving fails, the core undoes the tick and stops the
// players' clocks, and a probe tries the disk each second until it works again.
#include "server/app/group_commit.h"

#include <time.h>

#include "common/os/alarm.h"
#include "common/os/log.h"

enum { PROBE_EVERY_MS = 1000, GATHER_FROM_GAMES = 3, GATHER_NS = 500000 };

void group_commit_fail(GroupCommit *self, const char *cause) {
    if (self->is_failing) return;
    self->is_failing = true;
    log_event(LOG_ERROR, "storage_failed", "cause", cause, NULL);
    alarm_set(self->probe_timer, PROBE_EVERY_MS);
}

static void recover(GroupCommit *self) {
    self->is_failing = false;
    evtimer_del(self->probe_timer);
    core_storage_recovered(self->core);
    log_event(LOG_WARN, "storage_recovered", NULL);
}

static void on_probe(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    GroupCommit *self = context;
    if (store_is_writable(self->store))
        recover(self);
    else
        alarm_set(self->probe_timer, PROBE_EVERY_MS);
}

bool group_commit_init(GroupCommit *self, struct event_base *base, Store *store, Core *core) {
    *self = (GroupCommit){
        .store = store, .core = core, .probe_timer = evtimer_new(base, on_probe, self)};
    return self->probe_timer != NULL;
}

bool group_commit_save(GroupCommit *self, const Batch *batch) {
    Problem problem;
    const int64_t started_ns = monotonic_ns();
    if (!store_save(self->store, batch, &problem)) {
        self->failed_commits++;
        group_commit_fail(self, problem.text);
        return false;
    }
    if (batch->entry_count >= GATHER_FROM_GAMES && !store_is_in_memory(self->store))
        self->rest_until_ns = started_ns + GATHER_NS;
    self->commits++;
    const int64_t taken_ns = monotonic_ns() - started_ns;
    self->commit_ns += taken_ns;
    self->longest_commit_ns = larger(self->longest_commit_ns, taken_ns);
    if (self->is_failing) recover(self);
    return true;
}

void group_commit_let_moves_gather(GroupCommit *self) {
    const int64_t rest_ns = self->rest_until_ns ? self->rest_until_ns - monotonic_ns() : 0;
    if (rest_ns > 0) nanosleep(&(struct timespec){.tv_nsec = (long)rest_ns}, NULL);
    self->rest_until_ns = 0;
}
