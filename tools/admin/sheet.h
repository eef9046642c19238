// A spreadsheet's saved file, held in memory and read a row at a time.
#pragma once

#include "common/files/csv_row.h"
#include "common/util/problem.h"

enum { MAX_SHEET_BYTES = 32 << 20 };

// A zeroed Sheet is empty.
typedef struct {
    Buffer text;        // the file's lines, each with its terminator
    size_t next;        // the offset in `text` of the next line to read
    size_t line_number; // of the line before that one
    size_t row_line;    // the number of the line on which `row` began
    CsvRow row;
    char delimiter;
    Buffer cell;
} Sheet;

bool sheet_read(Sheet *sheet, int fd, const char *encoding, Problem *problem);
void sheet_free(Sheet *sheet);

// Reads the next row that holds data. Unless `knows_delimiter`, it takes that row's own delimiter.
// Returns false at the end, where a quote may be left open.
bool sheet_next_row(Sheet *sheet, bool knows_delimiter);
void sheet_rewind(Sheet *sheet);

// Returns a cell of the current row, trimmed and with its lines joined into one. The text is valid
// until the next call.
char *sheet_cell(Sheet *sheet, size_t column);
