#include "common/programs/program.h"

#include <signal.h>

#include "common/os/alarm.h"

enum { ON_OUTPUT, ON_ERRORS, ON_END, ON_DEADLINE, PIPE_READS = 16 };

// A Gomocup program may save its data at END. CodinGame's do not expect their input to end.
static const int grace_ms[] = {[KIND_LINE] = 100, [KIND_CODINGAME] = 0, [KIND_GOMOCUP] = 1000};

// Gomocup programs use all the time they are told, as their own manager allows a second more.
static const int overtime_ms[] = {[KIND_GOMOCUP] = 1000};

static bool read_errors(Program *program) {
    char bytes[4096];
    const ssize_t size = read(program->child.errors, bytes, sizeof bytes);
    if (size > 0) program->config.log(program->config.context, bytes, (size_t)size);
    if (size == 0 && program->events[ON_ERRORS]) event_del(program->events[ON_ERRORS]);
    return size > 0;
}

static void on_errors(evutil_socket_t fd UNUSED, short what UNUSED, void *program) {
    read_errors(program);
}

// Takes what is in the pipe now, but does not keep up with a program that writes without end.
static void drain_errors(Program *program) {
    for (int count = 0; program->config.log && count < PIPE_READS && read_errors(program);
         count++) {
    }
}

static void fail(Program *program, Fault fault) {
    program->fault = fault;
    program->state = PROGRAM_FAILED;
    if (program->child.keeper) drain_errors(program);
}

static void on_news(evutil_socket_t fd UNUSED, short what UNUSED, void *context) {
    Program *program = context;
    int value = 0;
    const ChildNews news = child_hear(&program->child, &value);
    program->has_ended = news == CHILD_ENDED;
    if (program->has_ended) event_del(program->events[ON_END]);
    if (news == CHILD_SENT) program->config.take_descriptor(program->config.context, value);
    if (news != CHILD_NOT_STARTED || program->state == PROGRAM_STOPPING) return;
    problem_describe(&program->why, "could not be run: %s", strerror(value));
    fail(program, FAULT_NONE);
}

static bool start(Program *program) {
    const ProgramConfig *config = &program->config;
    const Child *child = &program->child;
    struct event **events = program->events;
    const ChildRequest request = {config->spec.command,       config->spec.argument,
                                  config->spec.is_executable, config->surroundings,
                                  config->log != NULL,        grace_ms[config->spec.kind]};
    program->dialect = (Dialect){.kind = config->spec.kind};
    program->lines = (Lines){.has_begun = true};
    program->has_answered = program->has_ended = program->is_paused = false;
    program->fault = FAULT_NONE;
    program->exit_status = -1;
    if (!child_start(&program->child, &request))
        return FAIL(&program->why, "could not be run: %s", strerror(errno));
    events[ON_OUTPUT] = event_new(config->base, child->output, EV_READ, only_wake, NULL);
    events[ON_ERRORS] =
        event_new(config->base, child->errors, EV_READ | EV_PERSIST, on_errors, program);
    events[ON_END] =
        event_new(config->base, child->control, EV_READ | EV_PERSIST, on_news, program);
    events[ON_DEADLINE] = evtimer_new(config->base, only_wake, NULL);
    return (events[ON_OUTPUT] && events[ON_ERRORS] && events[ON_END] && events[ON_DEADLINE] &&
            event_add(events[ON_END], NULL) == 0 &&
            (!config->log || event_add(events[ON_ERRORS], NULL) == 0)) ||
           FAIL(&program->why, "could not be run: out of memory");
}

// Returns its exit status.
static int reap(Program *program) {
    drain_errors(program);
    for (size_t i = 0; i < PROGRAM_EVENTS; i++) {
        if (program->events[i]) event_free(program->events[i]);
        program->events[i] = NULL;
    }
    lines_free(&program->lines);
    return child_reap(&program->child);
}

// Sends and frees the text. A failed write shows later, when the program ends or is silent.
static void tell(Program *program, Buffer *text) {
    if (text->length > 0) {
        if (write(program->child.input, text->data, text->length) < 0) errno = 0;
        buffer_clear(&program->told);
        buffer_add(&program->told, text->data, text->length);
    }
    buffer_free(text);
}

static void allow(Program *program, int64_t extra_ms) {
    program->allowed_ms = program->config.answer_ms + overtime_ms[program->dialect.kind] + extra_ms;
    program->deadline_ms = monotonic_ms() + program->allowed_ms;
}

static void wait_for_answer(Program *program) {
    if (!program->lines.has_ended) event_add(program->events[ON_OUTPUT], NULL);
    alarm_set(program->events[ON_DEADLINE], program->deadline_ms - monotonic_ms() + 1);
}

void program_ask(Program *program, const Turn *turn) {
    const bool is_first = program->state == PROGRAM_STOPPED;
    Buffer text = {0};
    program->state = PROGRAM_THINKING;
    program->turn = *turn;
    if (is_first && !start(program)) {
        fail(program, FAULT_NONE);
    } else if (!dialect_ask(&program->dialect, turn, &text, &program->why)) {
        fail(program, FAULT_ILLEGAL);
    } else {
        if (program->is_paused) child_signal(&program->child, SIGCONT);
        program->is_paused = false;
        tell(program, &text);
        allow(program, is_first ? program->config.start_ms : 0);
        wait_for_answer(program);
    }
}

static void pass_on_remark(const Program *program, const char *line) {
    if (!program->config.log) {
        fprintf(stderr, "brain: %s\n", line);
        return;
    }
    program->config.log(program->config.context, line, strlen(line));
    program->config.log(program->config.context, "\n", 1);
}

static void hear(Program *program, Line *line) {
    Buffer reply = {0};
    text_make_safe(line->text);
    const char *text = line->kind == LINE_TOO_LONG ? "(a very long line)" : text_trim(line->text);
    const Heard heard = dialect_hear(&program->dialect, &program->turn, text, &reply,
                                     &program->cell, &program->why);
    tell(program, &reply);
    program->has_answered |= heard != HEARD_NOTHING;
    if (heard == HEARD_REMARK) pass_on_remark(program, text);
    if (heard == HEARD_READY) allow(program, 0);
    if (heard == HEARD_MOVE) program->state = PROGRAM_MOVED;
    if (heard == HEARD_NONSENSE) fail(program, FAULT_ILLEGAL);
}

static void explain_end(Program *program) {
    const int status = program->exit_status = reap(program);
    const bool never_ran =
        !program->has_answered && (status == EXIT_NOT_FOUND || status == EXIT_NOT_EXECUTABLE);
    if (never_ran)
        problem_describe(&program->why, "could not be run as '%.100s'",
                         program->config.spec.argument ? program->config.spec.argument
                                                       : program->config.spec.command);
    else if (status > EXIT_BY_SIGNAL && status < EXIT_BY_SIGNAL + 32)
        problem_describe(&program->why, "ended without a move (%s)",
                         strsignal(status - EXIT_BY_SIGNAL));
    else
        problem_describe(&program->why, "ended without a move");
    fail(program, never_ran ? FAULT_NO_START : FAULT_CRASHED);
}

static void hear_lines(Program *program) {
    for (Line line; program->state == PROGRAM_THINKING && lines_next(&program->lines, &line);)
        hear(program, &line);
}

// Output is read only during a turn, and a little at a time, so a flood just fills its own pipe.
// It is read before the clock, so an answer is never late because we were busy.
static void listen_to(Program *program) {
    Lines *lines = &program->lines;
    hear_lines(program);
    for (int count = program->has_ended ? PIPE_READS : 1;
         count > 0 && program->state == PROGRAM_THINKING && !lines->has_ended; count--) {
        lines_read(lines, program->child.output);
        hear_lines(program);
    }
    if (program->state != PROGRAM_THINKING) return;
    if (program->has_ended) {
        explain_end(program);
    } else if (monotonic_ms() > program->deadline_ms) {
        problem_describe(&program->why, "was silent for %.*f seconds",
                         program->allowed_ms < 1000 ? 3 : 1, (double)program->allowed_ms / 1000);
        fail(program, FAULT_TOO_SLOW);
    } else {
        wait_for_answer(program);
    }
}

ProgramState program_poll(Program *program) {
    if (program->state == PROGRAM_THINKING) listen_to(program);
    if (program->state == PROGRAM_STOPPING && program->has_ended) program_close(program);
    const ProgramState state = program->state;
    if (state == PROGRAM_MOVED) program->state = PROGRAM_IDLE;
    return state;
}

void program_pause(Program *program) {
    if (program->state != PROGRAM_IDLE || program->is_paused) return;
    child_signal(&program->child, SIGSTOP);
    program->is_paused = true;
}

void program_kill(Program *program, const char *why) {
    child_dismiss(&program->child, true);
    if (program->state == PROGRAM_STOPPING || program->state == PROGRAM_FAILED) return;
    problem_describe(&program->why, "%s", why);
    fail(program, FAULT_CRASHED);
}

void program_dismiss(Program *program) {
    if (!program->child.keeper) program->state = PROGRAM_STOPPED;
    if (program->state == PROGRAM_STOPPED || program->state == PROGRAM_STOPPING) return;
    Buffer text = {0};
    if (program->dialect.kind == KIND_GOMOCUP) buffer_add_text(&text, "END\n");
    tell(program, &text);
    child_dismiss(&program->child,
                  program->fault == FAULT_TOO_SLOW || grace_ms[program->dialect.kind] == 0);
    program->state = PROGRAM_STOPPING;
}

void program_close(Program *program) {
    program_dismiss(program);
    if (program->child.keeper) reap(program);
    buffer_free(&program->told);
    program->state = PROGRAM_STOPPED;
}
