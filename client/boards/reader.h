// Finds the boards in a stream of lines, in any of the forms that people keep them in.
#pragma once

#include "client/boards/csv_boards.h"

enum { MAX_JSON_BYTES = 1 << 20 };

// To start reading, zero a BoardReader and set its sink.
typedef struct {
    Sink sink;
    size_t line_number;
    size_t row_line; // on which the latest row began, since a quoted field may span lines
    Grid grid;
    CsvBoards table;
    Buffer json; // a value that goes on over several lines
    size_t json_line;
    int json_depth;
    Buffer held; // a line whose meaning the next one decides
    size_t held_line;
    bool is_held_header;
    bool has_had_board; // after the first board, no line is taken as a header
    int nines;          // how many lines in a row have had nine marks
} BoardReader;

void board_reader_add(BoardReader *reader, const char *line);
// Reports an error in place of a line that cannot be read at all.
void board_reader_refuse(BoardReader *reader, const char *why);
// Call this when no more input is ready, so that a held board is answered without waiting.
void board_reader_pause(BoardReader *reader);
// Reports whatever is unfinished, and frees the reader.
void board_reader_end(BoardReader *reader);

// Reads the boards in one command-line argument, which may have several lines.
void board_read_argument(const char *text, Sink sink);
