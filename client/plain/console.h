// Standard input and output as a dialogue: prompts, typed lines, and messages that interrupt.
#pragma once

#include <event2/event.h>

#include "common/files/lines.h"

typedef struct {
    bool is_terminal; // a person is typing, so lines need no echo and are never held for a turn
    struct event *input;
    Lines lines;
    Line line;
    char *pending;    // the next line, trimmed; NULL if there is none yet
    char prompt[256]; // the prompt that is showing, if any
} Console;

bool console_open(Console *console, struct event_base *base);
void console_close(Console *console);

// The next line that is not blank, without taking it. NULL if none has come yet.
const char *console_peek(Console *console);

// Takes that line, and shows it after the prompt. The text stays valid until the next peek.
void console_take(Console *console);

// Whether the input has ended and every line has been taken.
bool console_has_ended(const Console *console);

// The terminal is gone, as opposed to its user having typed Ctrl-D.
bool console_is_hung_up(const Console *console);

// Shows the prompt, unless it is showing already.
void console_prompt(Console *console, const char *prompt);

// Shows text on lines of its own. It may end in a newline, or not.
void console_say(Console *console, const char *format, ...) PRINTF_LIKE(2);
