#include "common/os/log.h"

#include <poll.h>
#include <time.h>

#include "common/os/system.h"
#include "common/wire/fields.h"

static LogLevel wanted_level = LOG_INFO;
static size_t dropped_lines;

void log_set_level(LogLevel level) {
    wanted_level = level;
}

void log_event(LogLevel level, const char *event, ...) {
    if (level > wanted_level) return;
    LOCAL Buffer line = {0};
    buffer_printf(&line, "level=%s event=%s", log_level_words[level], event);
    va_list pairs;
    va_start(pairs, event);
    for (const char *key = NULL; (key = va_arg(pairs, const char *));)
        field_text(&line, key, va_arg(pairs, const char *));
    va_end(pairs);
    if (*buffer_text(&line)) text_make_safe(line.data);
    log_write(&line);
}

bool log_may_repeat(int64_t *quiet_until_ms) {
    enum { QUIET_MS = 10000 };
    const int64_t now_ms = monotonic_ms();
    if (now_ms < *quiet_until_ms) return false;
    *quiet_until_ms = now_ms + QUIET_MS;
    return true;
}

static bool has_room(void) {
    return poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 1;
}

// Drops lines rather than block, so that a stalled log reader cannot stop the games. A pipe that
// polls as writable takes PIPE_BUF bytes without blocking.
static void write_or_drop(const char *lines) {
    while (*lines && has_room()) {
        size_t size = strnlen(lines, PIPE_BUF);
        while (size > 1 && lines[size - 1] != '\n')
            size--;
        const ssize_t written = write(STDERR_FILENO, lines, size);
        if (written <= 0) break;
        lines += written;
    }
    for (; *lines; lines++)
        if (*lines == '\n') dropped_lines++;
}

void log_write(Buffer *lines) {
    if (lines->length == 0 && !lines->failed) return;
    const time_t now = time(NULL);
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));

    LOCAL Buffer out = {0};
    if (dropped_lines > 0 && has_room()) {
        buffer_printf(&out, "time=%s level=warn event=log_lines_dropped count=%zu\n", stamp,
                      dropped_lines);
        dropped_lines = 0;
    }
    for (const char *line = buffer_text(lines); *line;) {
        const size_t length = strcspn(line, "\n");
        buffer_printf(&out, "time=%s %.*s\n", stamp, (int)length, line);
        line += length + (line[length] == '\n');
    }
    write_or_drop(buffer_text(&out));
    buffer_clear(lines);
}
