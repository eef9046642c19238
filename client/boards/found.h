// What the readers of boards hand on.
#pragma once

#include <stddef.h>

#include "common/rules/board.h"

typedef struct {
    size_t line;  // on which it begins, from 1; 0 for a board on the command line
    Board *board; // with k = n; NULL if it could not be read, or there is only a note
    const char *error;
    const char *note; // of another way to read the same text
} Found;

typedef struct {
    void (*take)(void *context, const Found *found);
    void *context;
} Sink;

// Reads a board string, and hands it on with the note, or hands on why it is none.
void sink_marks(Sink sink, size_t line, const char *marks, const char *note);
void sink_error(Sink sink, size_t line, const char *format, ...) PRINTF_LIKE(3);

// The board's size, or 0 if the text is no board string, or no board has so many cells.
int board_size_of(const char *text);
int board_size_of_count(size_t cells);
