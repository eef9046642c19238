#include "client/screen/widgets/terminal.h"

#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <term.h>

#include "common/os/alarm.h"

enum { ESCAPE_WAIT_MS = 50, SUSPEND_SIGNAL = 2 };

bool terminal_can_do_full_screen(void) {
    int status = 0;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return false;
    const bool can_place_cursor = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return can_place_cursor;
}

// While this is on, the terminal marks where a paste begins and ends.
static void set_bracketed_paste(bool is_on) {
    fputs(is_on ? "\x1b[?2004h" : "\x1b[?2004l", stdout);
    fflush(stdout);
}

static void on_resize(evutil_socket_t number UNUSED, short what UNUSED, void *context UNUSED) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

// Handles Ctrl-Z. With our handler removed, SIGTSTP stops the process, and `raise` returns on `fg`.
static void on_suspend(evutil_socket_t number UNUSED, short what UNUSED, void *context) {
    Terminal *terminal = context;
    set_bracketed_paste(false);
    endwin();
    evsignal_del(terminal->signals[SUSPEND_SIGNAL]);
    raise(SIGTSTP);
    evsignal_add(terminal->signals[SUSPEND_SIGNAL], NULL);
    terminal->keys = (KeyDecoder){0}; // the terminal dropped the rest of any half-read sequence
    refresh();
    set_bracketed_paste(true);
}

bool terminal_open(Terminal *terminal, struct event_base *base) {
    // The window may also have changed while the program was stopped.
    static const int signals[COUNT_OF(terminal->signals)] = {SIGWINCH,
                                                             SIGCONT, [SUSPEND_SIGNAL] = SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        terminal->signals[i] =
            evsignal_new(base, signals[i], i == SUSPEND_SIGNAL ? on_suspend : on_resize, terminal);
        if (!terminal->signals[i] || evsignal_add(terminal->signals[i], NULL) != 0) return false;
    }
    terminal->input = event_new(base, STDIN_FILENO, EV_READ, only_wake, NULL);
    setlocale(LC_CTYPE, "");
    if (terminal->input) terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen) return false;
    cbreak();
    noecho();
    typeahead(-1); // or ncurses would put off painting while keys wait
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
    set_bracketed_paste(true);
    return true;
}

void terminal_close(Terminal *terminal) {
    if (terminal->screen) {
        set_bracketed_paste(false);
        flushinp(); // keys meant for the game must not reach the shell
        endwin();
        delscreen(terminal->screen);
    }
    if (terminal->input) event_free(terminal->input);
    for (size_t i = 0; i < COUNT_OF(terminal->signals); i++)
        if (terminal->signals[i]) event_free(terminal->signals[i]);
}

// In the middle of a sequence, this waits a moment for the rest.
static bool read_more(KeyDecoder *keys) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, keys->length > 0 ? ESCAPE_WAIT_MS : 0) <= 0) return false;
    const ssize_t count =
        read(STDIN_FILENO, keys->bytes + keys->length, sizeof keys->bytes - keys->length);
    if (count > 0) keys->length += (size_t)count;
    return count > 0;
}

bool terminal_read(Terminal *terminal, Press *press) {
    for (bool has_paused = false; !keys_take(&terminal->keys, has_paused, press);) {
        if (has_paused) {
            event_add(terminal->input, NULL);
            return false;
        }
        has_paused = !read_more(&terminal->keys);
    }
    return true;
}
