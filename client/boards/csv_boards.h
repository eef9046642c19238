// Boards in a table, one a row: as one field, a field for each row, or a field for each cell, with
// any labels beside them.
#pragma once

#include "client/boards/found.h"
#include "common/files/csv_row.h"

// A zeroed one has seen no header.
typedef struct {
    CsvRow row; // the latest
    CsvRow header;
    char delimiter; // of the latest row that had one
} CsvBoards;

// Adds a line to `row`, and returns whether the row is complete. A line that is clearly not part of
// a table gives a row with no fields.
bool csv_boards_add_line(CsvBoards *table, const char *line);
// Passes the row's board, or an error, to the sink. Returns false if nothing looks like a board.
bool csv_boards_read(const CsvBoards *table, size_t number, Sink sink);
// Takes the row as the header, if it looks like one. `line` is its text.
bool csv_boards_take_header(CsvBoards *table, const char *line);
void csv_boards_free(CsvBoards *table);
