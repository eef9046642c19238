#include "tools/admin/verbs.h"

#include <signal.h>

#include "common/os/files.h"

enum { REPLY_TIMEOUT_S = 30 };

static struct {
    int fd; // -1 if it runs a server of its own
    struct event_base *base;
    Embedded *server;
    bool has_failed;
    Buffer input;
    size_t input_used;
    Buffer output;
} console = {.fd = -1};

static void on_line(void *unused UNUSED, char *line) {
    buffer_printf(&console.input, "%s\n", line);
}

static void on_failure(void *unused UNUSED, const char *cause UNUSED) {
    console.has_failed = true;
}

static bool open_embedded(const char *db, OfflineMode mode, Problem *problem) {
    Problem cause = {"out of memory"};
    fprintf(stderr, "ttt-admin: No server is running on %s, so this works on the file itself%s.\n",
            db,
            file_stamp(db).exists || mode == OFFLINE_READ
                ? ""
                : ", which is new. If you meant another, give --db or --port");
    const EmbeddedConfig config = {.role =
                                       mode == OFFLINE_READ ? EMBEDDED_READER : EMBEDDED_OPERATOR,
                                   .db = db,
                                   .on_line = on_line,
                                   .on_failure = on_failure};
    console.base = event_base_new();
    if (console.base) console.server = embedded_open(console.base, &config, &cause);
    return console.server ||
           FAIL(problem, "no server answers, and %s cannot be used: %s", db, cause.text);
}

// Sets errno if it fails.
static bool open_socket(const char *db, Problem *problem) {
    char path[2 * PATH_MAX];
    struct sockaddr_un address;
    Problem cause;
    if (!offline_socket_path(db, path, sizeof path, &cause))
        return FAIL(problem, "%s: %s", db, cause.text);
    if (!unix_address_of(path, &address, &cause)) {
        errno = ENOENT;
        return FAIL(problem, "a server on %s has no operator's socket: %s", db, cause.text);
    }
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0) {
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = REPLY_TIMEOUT_S},
                   sizeof(struct timeval));
        console.fd = fd;
        return true;
    }
    const int error = errno;
    problem_describe(problem, "no server answers at %s: %s. That needs it running", path,
                     strerror(error));
    if (fd >= 0) close(fd);
    errno = error;
    return false;
}

bool console_open(const char *db, OfflineMode mode, Problem *problem) {
    signal(SIGPIPE, SIG_IGN);
    return open_socket(db, problem) ||
           (mode != OFFLINE_FAIL && (errno == ENOENT || errno == ECONNREFUSED) &&
            open_embedded(db, mode, problem));
}

void console_close(void) {
    embedded_close(console.server);
}

static bool read_more(void) {
    if (console.server)
        return event_base_loop(console.base, EVLOOP_ONCE) == 0 && !console.has_failed &&
               !console.input.failed;
    char bytes[4096];
    const ssize_t size = read(console.fd, bytes, sizeof bytes);
    if (size > 0) buffer_add(&console.input, bytes, (size_t)size);
    return size > 0 && !console.input.failed;
}

// Returns NULL if no more lines will come.
static char *next_line(void) {
    buffer_consume(&console.input, console.input_used);
    console.input_used = 0;
    while (!strchr(buffer_text(&console.input), '\n'))
        if (!read_more()) return NULL;
    console.input_used = strcspn(console.input.data, "\n") + 1;
    console.input.data[strcspn(console.input.data, "\r\n")] = '\0';
    return console.input.data;
}

bool console_queue(const char *command, Problem *problem) {
    if (text_check(command, strlen(command)) != TEXT_OK)
        return FAIL(problem, "that is not UTF-8, or holds a control character");
    buffer_printf(&console.output, "%s\n", command);
    return true;
}

bool console_await(RowHandler *on_row, void *context, Message *reply, Problem *problem) {
    const size_t size = console.output.length;
    console.output.length = 0;
    *reply = (Message){0};
    if (console.server)
        embedded_send(console.server, console.output.data, size);
    else if (size > 0 && write(console.fd, console.output.data, size) != (ssize_t)size)
        return FAIL(problem, "the server has gone: %s", strerror(errno));
    for (char *line = NULL; (line = next_line());) {
        if (!message_read(line, reply) || reply->kind == MESSAGE_COMMENT) continue;
        if (reply->kind != MESSAGE_EVENT)
            return reply->kind == MESSAGE_OK || FAIL(problem, "%s", reply->sentence);
        if (on_row) on_row(context, reply);
    }
    return FAIL(problem, "the server did not answer, so that may or may not be done");
}

bool console_ask(const char *verb, const char *rest, Message *reply, Problem *problem) {
    buffer_printf(&console.output, "%s ", verb);
    return console_queue(rest, problem) && console_await(NULL, NULL, reply, problem);
}

bool console_ask_pages(const char *verb, RowHandler *on_row, Problem *problem) {
    Message reply = {0};
    do {
        buffer_printf(&console.output,
                      message_has(&reply, "earlier") ? "%s earlier=%s\n" : "%s%s\n", verb,
                      message_text(&reply, "earlier"));
        if (!console_await(on_row, NULL, &reply, problem)) return false;
    } while (message_has(&reply, "earlier"));
    return true;
}
