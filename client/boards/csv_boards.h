// Boards in a table, one a row: as one field, a field for each row, or a field for each cell, with
// any labels beside them.
#pragma once

#include "client/boards/found.h"
#include "common/files/csv_row.h"

// A zeroed one has seen no header.
typedef struct {
    CsvRow row;
    CsvRow header;
} CsvBoards;

// False, with nothing handed on, if the line holds no board.
bool csv_boards_read(CsvBoards *table, size_t number, const char *line, Sink sink);
// False if the line does not look like one.
bool csv_boards_read_header(CsvBoards *table, const char *line);
void csv_boards_free(CsvBoards *table);
