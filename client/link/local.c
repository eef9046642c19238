// A link to a core inside this process: the server's own tick, with one session and no socket.
#include <stdlib.h>
#include <time.h>

#include "client/link/link.h"
#include "common/os/alarm.h"
#include "common/os/system.h"
#include "common/rules/limits.h"
#include "server/store/store.h"
#include "server/workers/workers.h"

typedef struct {
    Link link;
    LinkEvents events;
    Store *store;
    Core *core;
    Session *session;
    Workers *workers;
    struct event *timer;
    bool is_up;
} Local;

static void schedule_tick(void *context) {
    alarm_set(((const Local *)context)->timer, 0);
}

static bool code_has_history(void *context, const char *code) {
    return store_has_history(((const Local *)context)->store, code);
}

static bool save(void *context, const Batch *batch) {
    return store_save(((const Local *)context)->store, batch, NULL);
}

static void deliver(void *context, Session *session) {
    const Local *local = context;
    const Buffer *output = session_output(session);
    for (const char *end = NULL;
         output->length > 0 && (end = memchr(output->data, '\n', output->length));) {
        const size_t length = (size_t)(end - output->data);
        char line[MAX_SERVER_LINE_BYTES + 1] = "";
        memcpy(line, output->data, length < sizeof line ? length : 0);
        session_sent(session, length + 1);
        local->events.on_line(local->events.context, line);
    }
    if (session_fate(session) == SESSION_BROKEN)
        local->events.on_down(local->events.context, "out of memory");
}

static void start_job(void *context, Job *job) {
    workers_submit(((const Local *)context)->workers, job);
}

static void drop_log(void *context, Buffer *lines) {
    (void)context, (void)lines;
}

static void tick(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Local *local = context;
    if (!local->is_up) local->events.on_up(local->events.context);
    local->is_up = true;
    core_tick(local->core, &(Edge){local, code_has_history, save, deliver, start_job, drop_log},
              (Instant){monotonic_ms(), time(NULL)});
    const int64_t deadline_ms = core_next_deadline_ms(local->core);
    if (deadline_ms != NEVER) alarm_set(local->timer, deadline_ms - monotonic_ms());
}

static void local_send(Link *link, const char *bytes, size_t size) {
    Local *local = CONTAINER_OF(link, Local, link);
    session_receive(local->session, bytes, size);
    schedule_tick(local);
}

static void local_close(Link *link) {
    Local *local = CONTAINER_OF(link, Local, link);
    workers_free(local->workers);
    if (local->timer) event_free(local->timer);
    core_free(local->core);
    store_close(local->store);
    free(local);
}

Link *link_local(struct event_base *base, LinkEvents events, Problem *problem) {
    problem_describe(problem, "out of memory");
    Local *local = malloc(sizeof *local);
    if (!local) return NULL;
    CoreConfig config = core_default_config();
    config.log_level = LOG_ERROR;
    config.idle_s = INT_MAX; // nobody else is waiting for the connection
    *local = (Local){.link = {local_send, local_close},
                     .events = events,
                     .core = core_new(&config, (RandomSource){.fill = random_bytes_for}),
                     .timer = evtimer_new(base, tick, local)};
    if (local->core) local->store = store_open(NULL, SYNC_NORMAL, local->core, problem);
    if (local->store) {
        local->session = core_connect(local->core, local, &(PeerAddress){1, true, "local"});
        local->workers = workers_new(
            base, &(WorkersConfig){1, store_history(local->store), schedule_tick, local});
    }
    if (!local->session || !local->workers || !local->timer) {
        local_close(&local->link);
        return NULL;
    }
    schedule_tick(local);
    return &local->link;
}
