#include "client/screen/terminal.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "common/util/util.h"

enum { ESCAPE = 0x1b, DELETE = 0x7f, FORM_FEED = 0x0c, ESCAPE_WAIT_MS = 50 };

bool terminal_can_do_full_screen(void) {
    int status = 0;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return false;
    const bool can_place_cursor = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return can_place_cursor;
}

static void on_input(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what, (void)context; // waking the loop is all that it is for
}

// The window may also have changed while the program was stopped.
static void on_resize(evutil_socket_t number, short what, void *context) {
    (void)number, (void)what, (void)context;
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

// ncurses handles the signals that nobody else has claimed, which leaves it Ctrl-Z.
bool terminal_open(Terminal *terminal, struct event_base *base) {
    static const int signals[COUNT_OF(terminal->signals)] = {SIGWINCH, SIGCONT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        terminal->signals[i] = evsignal_new(base, signals[i], on_resize, NULL);
        if (!terminal->signals[i] || evsignal_add(terminal->signals[i], NULL) != 0) return false;
    }
    terminal->input = event_new(base, STDIN_FILENO, EV_READ, on_input, NULL);
    setlocale(LC_CTYPE, "");
    if (terminal->input) terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen) return false;
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_WAIT_MS);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
    mouseinterval(0);
    return true;
}

void terminal_close(Terminal *terminal) {
    if (terminal->screen) {
        endwin();
        delscreen(terminal->screen);
    }
    if (terminal->input) event_free(terminal->input);
    for (size_t i = 0; i < COUNT_OF(terminal->signals); i++)
        if (terminal->signals[i]) event_free(terminal->signals[i]);
}

static Press function_key(wint_t key) {
    MEVENT mouse;
    switch (key) {
    case KEY_UP:
        return (Press){.kind = PRESS_UP};
    case KEY_DOWN:
        return (Press){.kind = PRESS_DOWN};
    case KEY_LEFT:
        return (Press){.kind = PRESS_LEFT};
    case KEY_RIGHT:
        return (Press){.kind = PRESS_RIGHT};
    case KEY_ENTER:
        return (Press){.kind = PRESS_ENTER};
    case KEY_BACKSPACE:
        return (Press){.kind = PRESS_BACKSPACE};
    case KEY_MOUSE:
        // A press and its release that arrive together are handed over latest first.
        while (getmouse(&mouse) == OK)
            if (mouse.bstate & BUTTON1_PRESSED)
                return (Press){.kind = PRESS_CLICK, .y = mouse.y, .x = mouse.x};
        break;
    default:
        break;
    }
    return (Press){.kind = PRESS_OTHER};
}

static Press character_key(wint_t key) {
    if (key == '\n' || key == '\r') return (Press){.kind = PRESS_ENTER};
    if (key == '\b' || key == DELETE) return (Press){.kind = PRESS_BACKSPACE};
    if (key == '\t') return (Press){.kind = PRESS_TAB};
    if (key == ESCAPE) return (Press){.kind = PRESS_ESCAPE};
    if (key == FORM_FEED) clearok(curscr, TRUE);
    return (Press){.kind = key < ' ' ? PRESS_OTHER : PRESS_CHARACTER, .character = (int32_t)key};
}

bool terminal_read(const Terminal *terminal, Press *press) {
    wint_t key = 0;
    const int result = get_wch(&key);
    if (result == ERR)
        event_add(terminal->input, NULL);
    else
        *press = result == KEY_CODE_YES ? function_key(key) : character_key(key);
    return result != ERR;
}

Press press_as_command(Press press) {
    static const PressKind arrows[] = {PRESS_LEFT, PRESS_DOWN, PRESS_UP, PRESS_RIGHT, PRESS_ENTER};
    static const char letters[] = "hjkl ";
    if (press.kind != PRESS_CHARACTER || press.character >= DELETE) return press;
    if (press.character >= 'A' && press.character <= 'Z') press.character += 'a' - 'A';
    const char *found = strchr(letters, press.character);
    return found ? (Press){.kind = arrows[found - letters]} : press;
}
