// A table as spreadsheets save it, read a row at a time. libcsv does the parsing.
#pragma once

#include <csv.h>

#include "common/util/buffer.h"

enum { MAX_CSV_ROW_BYTES = 16 * 1024 };

// A zeroed CsvRow is empty.
typedef struct {
    Buffer text; // the fields, each with its terminator
    size_t count;
    bool is_unfinished; // a quoted field goes on in the next line
    size_t bytes_fed;
    struct csv_parser parser;
} CsvRow;

// Returns a comma, semicolon or tab, whichever is commonest outside quotes, or 0 if there is none.
char csv_delimiter_of(const char *line);
// Feeds the stream's next line, without its ending. That starts a new row, with that delimiter,
// unless the row is unfinished. Returns whether the row is now whole.
bool csv_row_add_line(CsvRow *row, const char *line, char delimiter);
// Returns an empty text beyond the last field.
const char *csv_row_field(const CsvRow *row, size_t index);
void csv_row_free(CsvRow *row);

// Adds a field so that a spreadsheet shows it as text, and does not run it as a formula.
void csv_add_text(Buffer *out, const char *text);

// Adds those fields as one row, with its newline.
void csv_add_row(Buffer *out, const char *const fields[], size_t count);
