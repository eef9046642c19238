// One row of a table as spreadsheets save it.
#pragma once

#include "common/util/buffer.h"

// A zeroed CsvRow is empty.
typedef struct {
    Buffer text; // the fields, each with its terminator
    size_t count;
} CsvRow;

// A comma, a semicolon or a tab: whichever the line has most of outside quotes. 0 if it has none.
char csv_delimiter_of(const char *line);
// False if a quote is left open, as when a field goes on in the next line.
bool csv_row_read(CsvRow *row, const char *line, char delimiter);
// Empty beyond the last.
char *csv_row_field(CsvRow *row, size_t index);
void csv_row_free(CsvRow *row);

// Adds a field so that a spreadsheet shows it as text, and does not run it as a formula.
void csv_add_text(Buffer *out, const char *text);
