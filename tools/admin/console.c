#include "tools/admin/console.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/text.h"
#include "server/offline/inspect.h"
#include "server/store/store.h"

enum { PATIENCE_S = 30 };

struct Console {
    int fd; // -1 if it runs a core of its own
    Core *core;
    Store *store;
    Session *session;
    Buffer heard;
    size_t heard_used;
};

static bool code_has_history(void *console, const char *code) {
    return store_has_history(((Console *)console)->store, code);
}

static bool save(void *console, const Batch *batch) {
    return store_save(((Console *)console)->store, batch, NULL);
}

static void flush(void *console, Session *session) {
    const Buffer *output = session_output(session);
    buffer_add(&((Console *)console)->heard, output->data, output->length);
    session_sent(session, output->length);
}

// With nobody connected, only the history has jobs.
static void run_job(void *console, Job *job) {
    job->is_refused = job->lane != LANE_HISTORY;
    if (!job->is_refused)
        job->kind->run(job, &(JobTools){.history = store_history(((Console *)console)->store)});
    core_finish_job(job);
}

static void write_log(void *console, Buffer *lines) {
    (void)console;
    fprintf(stderr, "%s\n", buffer_text(lines));
}

static bool open_core(Console *console, const char *db, OfflineMode mode, Problem *problem) {
    Problem cause = {"out of memory"};
    fprintf(stderr, "ttt-admin: No server is running on %s, so this works on the file itself%s.\n",
            db,
            file_stamp(db).exists || mode == OFFLINE_READ
                ? ""
                : ", which is new. If you meant another, give --db");
    console->core = inspect_new_core();
    if (console->core)
        console->store = mode == OFFLINE_READ ? store_open_read_only(db, &cause)
                                              : store_open(db, SYNC_FULL, console->core, &cause);
    if (console->store) console->session = core_connect(console->core, console, &OPERATOR_ADDRESS);
    return console->session ||
           FAIL(problem, "no server answers, and %s cannot be used: %s", db, cause.text);
}

// Sets errno if it fails.
static bool open_socket(Console *console, const char *db, Problem *problem) {
    Database database;
    struct sockaddr_un address;
    Problem cause;
    if (!database_locate(&database, db, &cause)) return FAIL(problem, "%s: %s", db, cause.text);
    const Path path = database_sibling(&database, OPERATOR_SOCKET_SUFFIX);
    if (!unix_address_of(path.text, &address, &cause)) {
        errno = ENOENT;
        return FAIL(problem, "a server on %s has no operator's socket: %s", db, cause.text);
    }
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0) {
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = PATIENCE_S},
                   sizeof(struct timeval));
        console->fd = fd;
        return true;
    }
    const int error = errno;
    problem_describe(problem, "no server answers at %s: %s. That needs it running", path.text,
                     strerror(error));
    if (fd >= 0) close(fd);
    errno = error;
    return false;
}

Console *console_open(const char *db, OfflineMode mode, Problem *problem) {
    Console *console = calloc(1, sizeof *console);
    if (!console) {
        problem_describe(problem, "out of memory");
        return NULL;
    }
    console->fd = -1;
    signal(SIGPIPE, SIG_IGN);
    if (open_socket(console, db, problem) ||
        (mode != OFFLINE_FAIL && (errno == ENOENT || errno == ECONNREFUSED) &&
         open_core(console, db, mode, problem)))
        return console;
    console_close(console);
    return NULL;
}

void console_close(Console *console) {
    if (!console) return;
    if (console->fd >= 0) close(console->fd);
    while (console->store && store_scrub(console->store)) {
    }
    core_free(console->core);
    store_close(console->store);
    buffer_free(&console->heard);
    free(console);
}

static bool hear_more(Console *console) {
    if (console->fd < 0) {
        core_tick(console->core,
                  &(Edge){console, code_has_history, save, flush, run_job, write_log},
                  (Instant){0, time(NULL)}); // its games stand still
        return session_fate(console->session) == SESSION_OPEN && !console->heard.failed;
    }
    char bytes[4096];
    const ssize_t size = read(console->fd, bytes, sizeof bytes);
    if (size > 0) buffer_add(&console->heard, bytes, (size_t)size);
    return size > 0 && !console->heard.failed;
}

// NULL if no more will come.
static char *next_line(Console *console) {
    buffer_consume(&console->heard, console->heard_used);
    console->heard_used = 0;
    while (!strchr(buffer_text(&console->heard), '\n'))
        if (!hear_more(console)) return NULL;
    console->heard_used = strcspn(console->heard.data, "\n") + 1;
    console->heard.data[strcspn(console->heard.data, "\r\n")] = '\0';
    return console->heard.data;
}

static bool send_command(Console *console, Buffer *command, Problem *problem) {
    const char *text = buffer_text(command);
    if (text_check(text, command->length) != TEXT_OK)
        return FAIL(problem, "that is not UTF-8, or holds a control character");
    buffer_add_char(command, '\n');
    if (console->fd < 0) session_receive(console->session, command->data, command->length);
    return console->fd < 0 ||
           write(console->fd, command->data, command->length) == (ssize_t)command->length ||
           FAIL(problem, "the server has gone: %s", strerror(errno));
}

bool console_ask(Console *console, Buffer *command, RowHandler *on_row, void *context,
                 Message *reply, Problem *problem) {
    const bool is_sent = send_command(console, command, problem);
    buffer_free(command);
    for (char *line = NULL; is_sent && (line = next_line(console));) {
        if (!message_read(line, reply) || reply->kind == MESSAGE_COMMENT) continue;
        if (reply->kind != MESSAGE_EVENT)
            return reply->kind == MESSAGE_OK || FAIL(problem, "%s", reply->sentence);
        if (on_row) on_row(context, reply);
    }
    return is_sent && FAIL(problem, "the server did not answer, so that may or may not be done");
}
