#include "tools/admin/console.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/os/files.h"
#include "common/os/system.h"
#include "common/util/text.h"
#include "server/embedded.h"

enum { REPLY_TIMEOUT_S = 30 };

struct Console {
    int fd; // -1 if it runs a server of its own
    struct event_base *base;
    Embedded *server;
    bool has_failed;
    Buffer input;
    size_t input_used;
};

static void on_line(void *console, char *line) {
    buffer_printf(&((Console *)console)->input, "%s\n", line);
}

static void on_failure(void *console, const char *cause) {
    (void)cause;
    ((Console *)console)->has_failed = true;
}

static bool open_embedded(Console *console, const char *db, OfflineMode mode, Problem *problem) {
    Problem cause = {"out of memory"};
    fprintf(stderr, "ttt-admin: No server is running on %s, so this works on the file itself%s.\n",
            db,
            file_stamp(db).exists || mode == OFFLINE_READ
                ? ""
                : ", which is new. If you meant another, give --db");
    const EmbeddedConfig config = {.role =
                                       mode == OFFLINE_READ ? EMBEDDED_READER : EMBEDDED_OPERATOR,
                                   .db = db,
                                   .context = console,
                                   .on_line = on_line,
                                   .on_failure = on_failure};
    console->base = event_base_new();
    if (console->base) console->server = embedded_open(console->base, &config, &cause);
    return console->server ||
           FAIL(problem, "no server answers, and %s cannot be used: %s", db, cause.text);
}

// Sets errno if it fails.
static bool open_socket(Console *console, const char *db, Problem *problem) {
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
        console->fd = fd;
        return true;
    }
    const int error = errno;
    problem_describe(problem, "no server answers at %s: %s. That needs it running", path,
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
         open_embedded(console, db, mode, problem)))
        return console;
    console_close(console);
    return NULL;
}

void console_close(Console *console) {
    if (!console) return;
    if (console->fd >= 0) close(console->fd);
    embedded_close(console->server);
    if (console->base) event_base_free(console->base);
    buffer_free(&console->input);
    free(console);
}

static bool read_more(Console *console) {
    if (console->server)
        return event_base_loop(console->base, EVLOOP_ONCE) == 0 && !console->has_failed &&
               !console->input.failed;
    char bytes[4096];
    const ssize_t size = read(console->fd, bytes, sizeof bytes);
    if (size > 0) buffer_add(&console->input, bytes, (size_t)size);
    return size > 0 && !console->input.failed;
}

// Returns NULL if no more lines will come.
static char *next_line(Console *console) {
    buffer_consume(&console->input, console->input_used);
    console->input_used = 0;
    while (!strchr(buffer_text(&console->input), '\n'))
        if (!read_more(console)) return NULL;
    console->input_used = strcspn(console->input.data, "\n") + 1;
    console->input.data[strcspn(console->input.data, "\r\n")] = '\0';
    return console->input.data;
}

static bool send_command(Console *console, Buffer *command, Problem *problem) {
    const char *text = buffer_text(command);
    if (text_check(text, command->length) != TEXT_OK)
        return FAIL(problem, "that is not UTF-8, or holds a control character");
    buffer_add_char(command, '\n');
    if (console->fd < 0) embedded_send(console->server, command->data, command->length);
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

bool console_ask_words(Console *console, const char *verb, const char *word, Message *reply,
                       Problem *problem) {
    Buffer command = {0};
    buffer_printf(&command, "%s %s", verb, word);
    return console_ask(console, &command, NULL, NULL, reply, problem);
}

bool console_ask_pages(Console *console, const char *verb, RowHandler *on_row, Problem *problem) {
    Message reply = {0};
    do {
        Buffer command = {0};
        buffer_add_text(&command, verb);
        if (message_has(&reply, "earlier"))
            field_word(&command, "earlier", message_text(&reply, "earlier"));
        if (!console_ask(console, &command, on_row, NULL, &reply, problem)) return false;
    } while (message_has(&reply, "earlier"));
    return true;
}
