// Cuts a stream of typed bytes into lines, with the same result however the bytes were split.
//
// A line ends at LF, CRLF, CR NUL or a lone CR. Telnet negotiation, backspaces and a byte-order
// mark are absorbed. The caller keeps an unfinished line's bytes, and offers them again.
#pragma once

#include "common/rules/limits.h"
#include "common/util/util.h"

// A zeroed Framer is at the start of a stream.
typedef struct {
    bool is_after_cr;
    bool is_skipping; // inside a line that is too long
} Framer;

typedef enum { LINE_UNFINISHED, LINE_READY, LINE_TOO_LONG } LineKind;
typedef enum { ENDED_BY_LF, ENDED_BY_CR, ENDED_BY_EOF } LineEnding;

typedef struct {
    LineKind kind;
    LineEnding ending;
    bool is_plain; // printable ASCII with no space at either end: it needs no checking or trimming
    size_t length;
    char text[MAX_COMMAND_BYTES + 1];
} Line;

// Reads at most one line, and returns how many bytes it used. `is_last` says that no more will
// come.
size_t framer_next(Framer *framer, const char *text, size_t size, bool is_last, Line *line);
