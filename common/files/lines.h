// Lines from a terminal, a pipe or a file, with any line ending. The text is UTF-8, unless its
// first bytes show that it is UTF-16 or UTF-32, which iconv then converts.
#pragma once

#include <iconv.h>

#include "common/util/buffer.h"
#include "common/wire/framer.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_WIDE } Encoding;

// A zeroed Lines is at the start of its input. Set `encoding` if it can only be UTF-8.
typedef struct {
    Encoding encoding;
    iconv_t converter; // for ENCODING_WIDE
    Buffer raw;        // bytes that are not yet converted
    Buffer text;
    size_t text_used;
    Framer framer;
    bool has_ended;
    int error; // the errno that ended it, if any: EILSEQ for bytes that iconv cannot convert
} Lines;

// Reads once, so it does not block if the descriptor is ready.
void lines_read(Lines *lines, int fd);

// Returns false if there is no whole line yet, or none left.
bool lines_next(Lines *lines, Line *line);
void lines_free(Lines *lines);
