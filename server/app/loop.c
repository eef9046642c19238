#include "server/app/loop.h"

#include <time.h>

#include "common/os/alarm.h"
#include "common/os/log.h"

enum { STOP_WITHIN_MS = 2000, PAUSE_MS = 250, LONGEST_SLEEP_MS = 1000 };
enum { WATCH_EVERY_MS = 500, PRUNE_EVERY_MS = 3600 * 1000, BETWEEN_BATCHES_MS = 5 };

static bool code_has_history(void *context, const char *code) {
    return store_has_history(((const Loop *)context)->store, code);
}

static bool save(void *context, const Batch *batch) {
    return group_commit_save(&((Loop *)context)->group_commit, batch);
}

static void flush(void *context UNUSED, Session *session) {
    connection_flush(session_link(session));
}

static void start_job(void *context, Job *job) {
    workers_submit(((const Loop *)context)->workers, job);
}

static void write_log(void *context UNUSED, Buffer *lines) {
    log_write(lines);
}

// When the process is stopped or starved, players' input waits unread, and that must not cost them
// time. So if the loop is much later than it meant to be, the core's clock skips the whole gap.
static void tick(Loop *loop) {
    const Edge edge = {loop, code_has_history, save, flush, start_job, write_log};
    const int64_t now_ms = monotonic_ms();
    if (now_ms - PAUSE_MS > loop->due_ms) loop->paused_ms += now_ms - loop->ticked_ms;
    loop->ticked_ms = now_ms;
    loop->due_ms = NEVER;
    loop->reads = 0;
    core_tick(loop->net.core, &edge, (Instant){now_ms - loop->paused_ms, time(NULL)});
    // A failed save has already given its own cause.
    if (core_is_stalled(loop->net.core)) group_commit_fail(&loop->group_commit, "out of memory");
}

// When many sockets are ready at once, the loop does not read them all before it answers any. A
// reply costs the kernel much less while its socket is still in the processor's cache. With a
// database the batches are larger, because each one ends in a commit.
enum { READS_PER_TICK = 28, READS_PER_STORED_TICK = 128 };
static void tick_if_enough_is_read(Net *net) {
    Loop *loop = CONTAINER_OF(net, Loop, net);
    if (++loop->reads < loop->reads_per_tick) return;
    tick(loop);
    loop->due_ms = monotonic_ms();
}

// A pause shows only as a late tick, so the loop sleeps briefly while any deadline is set.
static int64_t next_deadline_ms(const Loop *loop) {
    if (tasks_are_waiting(&loop->net.tasks)) return loop->ticked_ms;
    const int64_t core_ms = core_next_deadline_ms(loop->net.core);
    if (core_ms == NEVER) return loop->give_up_ms;
    const int64_t due_ms = larger(core_ms + loop->paused_ms, loop->ticked_ms);
    return smaller(smaller(due_ms, loop->ticked_ms + LONGEST_SLEEP_MS), loop->give_up_ms);
}

static void on_alarm(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Loop *loop = context;
    loop->alarm_ms = NEVER;
}

// The alarm is only ever moved earlier, because one that fires too soon costs just an empty tick.
static void set_alarm(Loop *loop, int64_t deadline_ms) {
    if (deadline_ms >= loop->alarm_ms) return;
    alarm_set(loop->alarm, deadline_ms - monotonic_ms());
    loop->alarm_ms = deadline_ms;
}

static void on_watch(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Loop *loop = context;
    Problem problem;
    if (!store_look_after_files(loop->store, &problem))
        group_commit_fail(&loop->group_commit, problem.text);
    alarm_set(loop->watch_timer, store_scrub(loop->store) ? BETWEEN_BATCHES_MS : WATCH_EVERY_MS);
}

static void on_prune(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Loop *loop = context;
    Problem problem;
    const PruneResult result = store_prune(loop->store, time(NULL), loop->keep_days, &problem);
    if (result == PRUNED_ALL) log_event(LOG_DEBUG, "pruned", NULL);
    if (result == PRUNE_FAILED) log_event(LOG_WARN, "prune_failed", "cause", problem.text, NULL);
    alarm_set(loop->prune_timer, result == PRUNED_SOME ? BETWEEN_BATCHES_MS : PRUNE_EVERY_MS);
}

// The store's upkeep runs on timers, in small steps between ticks: watching its files, taking
// forgotten names out of the history, and pruning old rows.
static bool start_upkeep(Loop *loop) {
    loop->watch_timer = evtimer_new(loop->net.base, on_watch, loop);
    loop->prune_timer = evtimer_new(loop->net.base, on_prune, loop);
    if (!loop->watch_timer || !loop->prune_timer) return false;
    if (!store_is_in_memory(loop->store)) alarm_set(loop->watch_timer, WATCH_EVERY_MS);
    on_prune(-1, 0, loop);
    return true;
}

bool loop_init(Loop *loop, const LimitsConfig *limits) {
    *loop = (Loop){.net.base = event_base_new(),
                   .net.after_read = tick_if_enough_is_read,
                   .due_ms = NEVER,
                   .alarm_ms = NEVER,
                   .give_up_ms = NEVER};
    if (!loop->net.base) return false;
    loop->alarm = evtimer_new(loop->net.base, on_alarm, loop);
    connection_limits_init(&loop->net.limits, limits);
    return loop->alarm != NULL;
}

bool loop_load(Loop *loop, const LoopConfig *config, Problem *problem) {
    Net *net = &loop->net;
    problem_describe(problem, "out of memory");
    loop->keep_days = config->keep_days;
    loop->reads_per_tick = config->db_path ? READS_PER_STORED_TICK : READS_PER_TICK;
    net->core = core_new(&config->core, SYSTEM_RANDOM);
    loop->store = net->core ? store_open(config->db_path, config->sync, net->core, problem) : NULL;
    if (!loop->store) return false;
    if (!tls_make_own(net, store_certificate_key(loop->store)))
        return FAIL(problem, "cannot make its certificate");
    loop->workers =
        workers_new(net->base, &(WorkersConfig){.search_threads = config->search_threads,
                                                .history = store_history(loop->store)});
    return loop->workers &&
           group_commit_init(&loop->group_commit, net->base, loop->store, net->core) &&
           start_upkeep(loop);
}

static bool is_done(const Loop *loop) {
    return loop->net.is_stopping &&
           (LIST_EMPTY(&loop->net.connections) || monotonic_ms() >= loop->give_up_ms);
}

bool loop_step(Loop *loop, bool may_wait) {
    Net *net = &loop->net;
    loop->due_ms = next_deadline_ms(loop);
    const bool waits = may_wait && loop->due_ms > monotonic_ms();
    if (waits) {
        group_commit_let_moves_gather(&loop->group_commit);
        set_alarm(loop, loop->due_ms);
    }
    if (event_base_loop(net->base, EVLOOP_ONCE | (waits ? 0 : EVLOOP_NONBLOCK)) < 0) return false;
    tasks_run(&net->tasks);
    tick(loop);
    return true;
}

bool loop_run(Loop *loop) {
    Net *net = &loop->net;
    tick(loop); // starts the clocks of restored games
    bool is_working = true;
    while (is_working && !is_done(loop))
        is_working = loop_step(loop, true);
    if (!is_working) log_event(LOG_ERROR, "event_loop_failed", NULL);
    while (!LIST_EMPTY(&net->connections))
        connection_close(LIST_FIRST(&net->connections));
    return is_working;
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
    while (tasks_are_waiting(&loop->net.tasks))
        tasks_run(&loop->net.tasks); // frees the tasks of closed connections
    workers_free(loop->workers);
    if (loop->watch_timer) event_free(loop->watch_timer);
    if (loop->prune_timer) event_free(loop->prune_timer);
    if (loop->group_commit.probe_timer) event_free(loop->group_commit.probe_timer);
    core_free(loop->net.core);
    store_close(loop->store);
    tls_free(loop->net.own_tls);
    hash_table_free(&loop->net.limits.peers, NULL);
    if (loop->alarm) event_free(loop->alarm);
    if (loop->net.base) event_base_free(loop->net.base);
}
