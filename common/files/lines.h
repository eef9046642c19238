// Lines from a terminal, a pipe or a file, with any line ending. The text is UTF-8, or UTF-16 if
// its byte-order mark says so, or whatever `encoding` names.
#pragma once

#include <iconv.h>

#include "common/util/buffer.h"
#include "common/util/problem.h"
#include "common/wire/framer.h"

// A zeroed Lines is at the start of its input.
typedef struct {
    const char *encoding; // as iconv names it; optional
    bool has_begun;       // the encoding is settled. Set this if it can only be UTF-8
    iconv_t converter;    // NULL for UTF-8
    Buffer raw;           // bytes that are not yet converted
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

// For a flag's value.
bool lines_know_encoding(const char *name, Problem *problem);
