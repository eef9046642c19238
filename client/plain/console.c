#include "client/plain/console.h"

#include <unistd.h>

#include "common/util/text.h"

static void on_input(evutil_socket_t fd, short what UNUSED, void *context) {
    Console *console = context;
    lines_read(&console->lines, fd);
}

bool console_open(Console *console, struct event_base *base) {
    console->is_terminal = isatty(STDIN_FILENO);
    console->input = event_new(base, STDIN_FILENO, EV_READ, on_input, console);
    return console->input != NULL;
}

static void leave_prompt(Console *console) {
    if (console->prompt[0]) putchar('\n');
    console->prompt[0] = '\0';
}

void console_close(Console *console) {
    leave_prompt(console);
    if (console->input) event_free(console->input);
    lines_free(&console->lines);
}

// Input is read only when a line is wanted, so an endless pipe costs no memory.
const char *console_peek(Console *console) {
    Line *line = &console->line;
    while (!console->pending && lines_next(&console->lines, line)) {
        char *text = text_trim(line->text);
        if (line->kind == LINE_TOO_LONG)
            console_say(console, "A line holds at most %d bytes. That one was skipped.",
                        MAX_COMMAND_BYTES);
        else if (*text)
            console->pending = text;
        else if (console->is_terminal)
            console->prompt[0] = '\0';
    }
    if (!console->pending && !console->lines.has_ended) event_add(console->input, NULL);
    return console->pending;
}

void console_take(Console *console) {
    if (!console->is_terminal) {
        char shown[sizeof console->line.text];
        text_copy(shown, sizeof shown, console->pending);
        text_make_safe(shown);
        puts(shown);
    }
    console->prompt[0] = '\0';
    console->pending = NULL;
}

bool console_has_ended(const Console *console) {
    return !console->pending && console->lines.has_ended;
}

bool console_is_hung_up(const Console *console) {
    return console->is_terminal && !isatty(STDIN_FILENO);
}

void console_prompt(Console *console, const char *prompt) {
    if (strcmp(console->prompt, prompt) == 0) return;
    leave_prompt(console);
    text_copy(console->prompt, sizeof console->prompt, prompt);
    fputs(prompt, stdout);
}

void console_say(Console *console, const char *format, ...) {
    LOCAL Buffer text = {0};
    BUFFER_FORMAT(&text, format);
    if (text.length > 0) {
        leave_prompt(console);
        if (text.data[text.length - 1] != '\n') buffer_add_char(&text, '\n');
        fputs(buffer_text(&text), stdout);
    }
}
