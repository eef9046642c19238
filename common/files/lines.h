// Lines from a terminal, a pipe or a file, however it was saved: any line ending, with or without a
// byte-order mark, in UTF-8, UTF-16 or UTF-32.
#pragma once

#include <iconv.h>

#include "common/util/buffer.h"
#include "common/wire/framer.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_WIDE } Encoding;

// A zeroed Lines is at the start of its input.
typedef struct {
    Encoding encoding;
    iconv_t converter; // for ENCODING_WIDE
    Buffer raw;
    Buffer text;
    size_t text_used;
    Framer framer;
    bool has_ended;
    int error; // the errno that ended it, if any
} Lines;

// Reads once, so it does not block if the descriptor is ready.
void lines_read(Lines *lines, int fd);

// False if there is no whole line yet, or none left.
bool lines_next(Lines *lines, Line *line);
void lines_free(Lines *lines);
