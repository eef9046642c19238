#include "server/app/loop.h"

#include "os/alarm.h"
#include "os/system.h"
#include "server/app/log.h"

enum {
    // More sessions in a turn would share one commit, but wait longer for it and need more buffers.
    FULL_TURN_SESSIONS = 128,
    STOP_WITHIN_MS = 2000,
};

static void start_jobs(Loop *loop) {
    Core *core = loop->net.core;
    for (Job *job = NULL; (job = core_next_job(core));)
        if (job->kind == JOB_REPLAY)
            store_run_job(loop->keeper.store, core, job);
        else
            workers_submit(loop->workers, job);
}

static void on_job_done(void *context, Job *job) {
    const Loop *loop = context;
    core_finish_job(loop->net.core, job);
}

// The order is the promise: nothing is told to anyone before it is stored, and nothing is freed
// while something may still point at it.
static void take_turn(Loop *loop) {
    Core *core = loop->net.core;
    core_run(core, monotonic_ms());
    group_commit_commit(&loop->keeper);
    for (const Session *session = NULL; (session = core_next_touched(core));)
        connection_flush(session_link(session));
    start_jobs(loop);
    log_write(core_notes(core));
    core_reap(core);
}

static void end_turn_if_full(Net *net) {
    if (++net->reads_in_turn < FULL_TURN_SESSIONS) return;
    net->reads_in_turn = 0;
    take_turn(CONTAINER_OF(net, Loop, net));
}

static void on_alarm(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Loop *loop = context;
    loop->alarm_ms = NEVER;
}

// An alarm that rings early costs one empty turn, so it is only ever made earlier.
static void set_alarm(Loop *loop, int64_t deadline_ms) {
    if (deadline_ms >= loop->alarm_ms) return;
    alarm_set(loop->alarm, deadline_ms - monotonic_ms());
    loop->alarm_ms = deadline_ms;
}

bool loop_init(Loop *loop, size_t max_connections, size_t max_per_address, int threads) {
    *loop =
        (Loop){.net.end_turn_if_full = end_turn_if_full, .alarm_ms = NEVER, .give_up_ms = NEVER};
    loop->net.base = event_base_new();
    if (!loop->net.base) return false;
    const int edges = EV_FEATURE_ET | EV_FEATURE_EARLY_CLOSE;
    loop->net.has_edges = (event_base_get_features(loop->net.base) & edges) == edges;
    loop->alarm = evtimer_new(loop->net.base, on_alarm, loop);
    loop->workers = workers_new(loop->net.base, threads, on_job_done, loop);
    return loop->alarm && loop->workers &&
           connection_limits_init(&loop->net.limits, max_connections, max_per_address);
}

static bool is_done(const Loop *loop) {
    return loop->net.is_stopping &&
           (LIST_EMPTY(&loop->net.connections) || monotonic_ms() >= loop->give_up_ms);
}

void loop_step(Loop *loop, bool may_wait) {
    Net *net = &loop->net;
    const bool waits = may_wait && core_ready_count(net->core) == 0;
    if (waits) {
        group_commit_let_moves_gather(&loop->keeper);
        set_alarm(loop, smaller(core_next_deadline_ms(net->core), loop->give_up_ms));
    }
    net->reads_in_turn = 0;
    event_base_loop(net->base, EVLOOP_ONCE | (waits ? 0 : EVLOOP_NONBLOCK));
    take_turn(loop);
}

void loop_run(Loop *loop) {
    Net *net = &loop->net;
    take_turn(loop); // starts the clocks of restored games
    while (!is_done(loop))
        loop_step(loop, true);
    while (!LIST_EMPTY(&net->connections))
        connection_close(LIST_FIRST(&net->connections));
}

void loop_stop(Loop *loop) {
    Net *net = &loop->net;
    if (net->is_stopping) return;
    net->is_stopping = true;
    loop->give_up_ms = monotonic_ms() + STOP_WITHIN_MS;
    core_shut_down(net->core);
    for (Connection *connection = LIST_FIRST(&net->connections), *next = NULL; connection;
         connection = next) {
        next = LIST_NEXT(connection, in_net);
        if (!connection->session) connection_close(connection);
    }
}

void loop_free(Loop *loop) {
    workers_free(loop->workers);
    group_commit_free(&loop->keeper);
    connection_limits_free(&loop->net.limits);
    if (loop->alarm) event_free(loop->alarm);
    if (loop->net.base) event_base_free(loop->net.base);
}
