// Runs the server's core inside another program, with no socket.
#include "server/embedded.h"

#include <time.h>

#include "common/os/alarm.h"
#include "server/store/store.h"
#include "server/workers/workers.h"

struct Embedded {
    EmbeddedConfig config;
    Store *store;
    Core *core;
    Session *session; // NULL once it has quit
    Workers *workers;
    struct event *timer;
    bool has_ticked;
};

static void schedule_tick(void *server) {
    alarm_set(((const Embedded *)server)->timer, 0);
}

static bool code_has_history(void *server, const char *code) {
    return store_has_history(((const Embedded *)server)->store, code);
}

static bool save(void *server, const Batch *batch) {
    return store_save(((const Embedded *)server)->store, batch, NULL);
}

static void deliver(void *context, Session *session) {
    Embedded *server = context;
    const EmbeddedConfig *config = &server->config;
    const Buffer *output = session_output(session);
    for (const char *end = NULL;
         output->length > 0 && (end = memchr(output->data, '\n', output->length));) {
        const size_t length = (size_t)(end - output->data);
        char line[MAX_SERVER_LINE_BYTES + 1] = "";
        if (length < sizeof line) memcpy(line, output->data, length);
        session_sent(session, length + 1);
        config->on_line(config->context, line);
    }
    if (session_fate(session) == SESSION_BROKEN)
        config->on_failure(config->context, "out of memory");
    if (session_fate(session) != SESSION_FINISHED || !server->session) return;
    server->session = NULL;
    session_drop(session);
}

static void start_job(void *server, Job *job) {
    workers_submit(((const Embedded *)server)->workers, job);
}

static bool plays_games(const EmbeddedConfig *config) {
    return config->role == EMBEDDED_PLAYER;
}

static void write_log(void *server, Buffer *lines) {
    if (!plays_games(&((const Embedded *)server)->config))
        fprintf(stderr, "%s\n", buffer_text(lines));
}

static void tick(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Embedded *server = context;
    const EmbeddedConfig *config = &server->config;
    if (!server->has_ticked && config->on_open) config->on_open(config->context);
    server->has_ticked = true;
    // The players of a stored game are not there, so their clocks must not run.
    const int64_t now_ms = plays_games(config) ? monotonic_ms() : 0;
    core_tick(server->core, &(Edge){server, code_has_history, save, deliver, start_job, write_log},
              (Instant){now_ms, time(NULL)});
    const int64_t deadline_ms = core_next_deadline_ms(server->core);
    if (deadline_ms != NEVER) alarm_set(server->timer, deadline_ms - now_ms);
}

static Store *open_store(const Embedded *server, Problem *problem) {
    const EmbeddedConfig *config = &server->config;
    if (config->role == EMBEDDED_READER) return store_open_read_only(config->db, problem);
    return store_open(config->db, SYNC_FULL, server->core, problem);
}

#define LOCAL_ADDRESS ((PeerAddress){1, true, "local"})

Embedded *embedded_open(struct event_base *base, const EmbeddedConfig *config, Problem *problem) {
    problem_describe(problem, "out of memory");
    Embedded *server = malloc(sizeof *server);
    if (!server) return NULL;
    CoreConfig core_config = core_default_config();
    core_config.commits_to_file = config->db != NULL;
    core_config.idle_s = INT_MAX; // nobody else is waiting for the connection
    *server = (Embedded){.config = *config,
                         .core = core_new(&core_config, SYSTEM_RANDOM),
                         .timer = evtimer_new(base, tick, server)};
    if (server->core) server->store = open_store(server, problem);
    if (server->store) {
        server->session = core_connect(server->core, server,
                                       plays_games(config) ? &LOCAL_ADDRESS : &OPERATOR_ADDRESS);
        server->workers = workers_new(
            base, &(WorkersConfig){1, store_history(server->store), schedule_tick, server});
    }
    if (!server->session || !server->workers || !server->timer) {
        embedded_close(server);
        return NULL;
    }
    schedule_tick(server);
    return server;
}

void embedded_send(Embedded *server, const char *bytes, size_t size) {
    if (server->session) session_receive(server->session, bytes, size);
    schedule_tick(server);
}

void embedded_close(Embedded *server) {
    if (!server) return;
    workers_free(server->workers);
    if (server->timer) event_free(server->timer);
    // Finish removing forgotten names now. A running server does that in steps between ticks.
    while (server->store && server->config.role == EMBEDDED_OPERATOR &&
           store_scrub(server->store)) {
    }
    core_free(server->core);
    store_close(server->store);
    free(server);
}
