// The terminal: taking it over for ncurses to paint, reading keys, and giving it back.
#pragma once

#include <curses.h>
#include <event2/event.h>

#include "client/screen/widgets/keys.h"

typedef struct {
    SCREEN *screen;
    struct event *input;
    struct event *signals[3];
    KeyDecoder keys;
} Terminal;

bool terminal_can_do_full_screen(void);

bool terminal_open(Terminal *terminal, struct event_base *base);
void terminal_close(Terminal *terminal);

// False if no key is waiting. The next one then wakes the event loop.
bool terminal_read(Terminal *terminal, Press *press);
