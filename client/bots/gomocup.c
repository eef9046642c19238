#include "client/bots/gomocup.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/rules/words.h"
#include "common/util/scan.h"
#include "common/util/text.h"

enum { END_WITHIN_MS = 200, INHERITED_DESCRIPTORS = 256, EXIT_NOT_RUN = 127 };
enum { OWN_MARK = 1, OPPONENT_MARK = 2 }; // as the BOARD command numbers them

// Sends and frees the text. A failed write shows later, when the program's output ends or stalls.
static void tell(const Gomocup *program, Buffer *text) {
    if (write(program->input, buffer_text(text), text->length) < 0) errno = 0;
    buffer_free(text);
}

static void on_readable(evutil_socket_t fd, short what, void *context) {
    (void)what;
    lines_read(&((Gomocup *)context)->lines, fd);
}

// The child gets its own process group, so Ctrl-C misses it and we can kill all that it starts.
static _Noreturn void run_child(const char *command, int input, int output) {
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    for (int fd = STDERR_FILENO + 1; fd < INHERITED_DESCRIPTORS; fd++)
        close(fd);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(EXIT_NOT_RUN);
}

static bool spawn(Gomocup *program, const char *command) {
    int input[2];
    int output[2];
    if (pipe(input) != 0) return false;
    const bool has_pipes = pipe(output) == 0;
    const pid_t pid = has_pipes ? fork() : -1;
    if (pid == 0) run_child(command, input[0], output[1]);
    close(input[0]);
    if (has_pipes) close(output[1]);
    if (pid < 0) {
        close(input[1]);
        if (has_pipes) close(output[0]);
        return false;
    }
    setpgid(pid, pid);
    *program = (Gomocup){.pid = pid, .input = input[1], .output = output[0]};
    evutil_make_socket_nonblocking(program->input);
    return true;
}

bool gomocup_start(Gomocup *program, struct event_base *base, const char *command, int n, int k,
                   Problem *problem) {
    if (!spawn(program, command)) return FAIL(problem, "could not be run: %s", strerror(errno));
    program->n = n;
    program->lines.encoding = ENCODING_UTF8;
    program->readable = event_new(base, program->output, EV_READ, on_readable, program);
    Buffer text = {0};
    buffer_printf(&text, "START %d\nINFO rule 0\nINFO win_length %d\n", n, k);
    tell(program, &text);
    return program->readable || FAIL(problem, "could not be run: out of memory");
}

void gomocup_stop(Gomocup *program) {
    if (!program->pid) return;
    Buffer text = {0};
    buffer_add_text(&text, "END\n");
    tell(program, &text);
    close(program->input);
    poll(&(struct pollfd){.fd = program->output, .events = POLLIN}, 1, END_WITHIN_MS);
    kill(-program->pid, SIGKILL);
    waitpid(program->pid, NULL, 0);
    if (program->readable) event_free(program->readable);
    close(program->output);
    lines_free(&program->lines);
    *program = (Gomocup){0};
}

void gomocup_ask(Gomocup *program, const Moves *moves, TimeLimits limits) {
    const int n = program->n;
    const int new_moves = moves->count - program->known_moves;
    Buffer text = {0};
    if (program->known_moves == 0)
        buffer_printf(&text, "INFO timeout_turn %lld\nINFO timeout_match %lld\n",
                      (long long)limits.move_ms, (long long)limits.match_ms);
    buffer_printf(&text, "INFO time_left %lld\n",
                  (long long)(limits.match_ms ? smaller(limits.left_ms, INT32_MAX) : INT32_MAX));
    if (new_moves == 0) {
        buffer_add_text(&text, "BEGIN\n");
    } else if (new_moves == 1) {
        const int last = moves->cells[moves->count - 1];
        buffer_printf(&text, "TURN %d,%d\n", last % n, last / n);
    } else {
        buffer_add_text(&text, "BOARD\n");
        for (int i = 0; i < moves->count; i++)
            buffer_printf(&text, "%d,%d,%d\n", moves->cells[i] % n, moves->cells[i] / n,
                          (moves->count - i) % 2 == 1 ? OPPONENT_MARK : OWN_MARK);
        buffer_add_text(&text, "DONE\n");
    }
    program->known_moves = moves->count + 1;
    tell(program, &text);
}

static bool starts_with_one_of(const char *text, const char *const words[]) {
    for (; *words; words++)
        if (scan_literal(&text, *words)) return true;
    return false;
}

// Some programs answer an INFO key that they do not know with UNKNOWN or ERROR, and play on.
static GomocupResult take_line(Gomocup *program, const char *text, int *cell, Problem *problem) {
    int x = 0;
    int y = 0;
    if (starts_with_one_of(text, (const char *const[]){"MESSAGE", "DEBUG", "UNKNOWN", NULL}) ||
        (program->has_started && scan_literal(&(const char *){text}, "ERROR"))) {
        fprintf(stderr, "brain: %s\n", text);
    } else if (!program->has_started && word_find((const char *const[]){"OK", NULL}, text) == 0) {
        program->has_started = true;
    } else if (!program->has_started || !scan_move(text, &x, &y)) {
        problem_describe(problem, "said '%.200s' in place of %s", text,
                         program->has_started ? "a move" : "OK");
        text_make_safe(problem->text);
        return GOMOCUP_FAILS;
    } else if (x < 0 || x >= program->n || y < 0 || y >= program->n) {
        problem_describe(problem, "played x=%d, y=%d, which is off the board", x, y);
        return GOMOCUP_FAILS;
    } else {
        *cell = y * program->n + x;
        return GOMOCUP_MOVES;
    }
    return GOMOCUP_THINKS;
}

GomocupResult gomocup_poll(Gomocup *program, int *cell, Problem *problem) {
    for (Line line; lines_next(&program->lines, &line);) {
        char *text = text_trim(line.text);
        text_make_safe(text);
        const GomocupResult result =
            *text ? take_line(program, text, cell, problem) : GOMOCUP_THINKS;
        if (result != GOMOCUP_THINKS) return result;
    }
    if (program->lines.has_ended) {
        problem_describe(problem, "ended without a move");
        return GOMOCUP_FAILS;
    }
    event_add(program->readable, NULL);
    return GOMOCUP_THINKS;
}
