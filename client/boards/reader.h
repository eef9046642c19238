// Finds the boards in a stream of lines, in any of the forms that people keep them in.
#pragma once

#include "client/boards/csv_boards.h"
#include "client/boards/grid.h"

enum { MAX_JSON_BYTES = 1 << 20 };

// Zeroed, with a sink, it is at the start of its input.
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
    bool has_had_board; // so no header can follow
    int nines;          // lines of nine marks, since the last that was none
} BoardReader;

void board_reader_add(BoardReader *reader, const char *line);
// In place of a line that cannot be read at all.
void board_reader_refuse(BoardReader *reader, const char *why);
// No further line is there yet, so someone may be waiting for an answer.
void board_reader_pause(BoardReader *reader);
// Also frees it.
void board_reader_end(BoardReader *reader);

// One argument of a command line, which may have several lines.
void board_read_argument(const char *text, Sink sink);
