// The results of reading boards, and the sink (a callback) that receives them.
#pragma once

#include "common/rules/board.h"

typedef struct {
    size_t line;  // where the board begins, from 1; 0 for a board on the command line
    Board *board; // with k = n; NULL if it could not be read, or there is only a note
    const char *error;
    const char *note; // points out another way to read the same text
} Found;

typedef struct {
    void (*take)(void *context, const Found *found);
    void *context;
} Sink;

// Parses a board string, and passes the sink either the board and the note, or the error.
void sink_marks(Sink sink, size_t line, const char *marks, const char *note);
void sink_error(Sink sink, size_t line, const char *format, ...) PRINTF_LIKE(3);

// The board's size, or 0 if the text is no board string, or no board has so many cells.
int board_size_of(const char *text);
int board_size_of_count(size_t cells);

// json_boards.c: boards in JSON: an array of rows or of cells, an object with a "board", or an
// array of any of those. A blank may also be a space, "" or null.

// Returns the number of brackets that the line opens, minus the number that it closes.
int json_depth_change(const char *line);
void json_boards_read(const char *text, size_t line, Sink sink);
