#include "common/files/csv_row.h"

char csv_delimiter_of(const char *line) {
    static const char delimiters[] = ",;\t";
    size_t counts[sizeof delimiters] = {0};
    size_t most = 0;
    for (bool is_quoted = false; *line; line++) {
        const char *found = strchr(delimiters, *line);
        if (*line == '"') is_quoted = !is_quoted;
        if (found && !is_quoted && ++counts[found - delimiters] > counts[most])
            most = (size_t)(found - delimiters);
    }
    return (char)(counts[most] > 0 ? delimiters[most] : '\0');
}

static void add_field(void *bytes, size_t size, void *context) {
    CsvRow *row = context;
    buffer_add(&row->text, bytes, size);
    buffer_add_char(&row->text, '\0');
    row->count++;
}

static int is_space(unsigned char byte) {
    return byte == ' '; // by default a tab is too, even where it is the delimiter
}

static void end_row(int terminator UNUSED, void *row) {
    ((CsvRow *)row)->is_unfinished = false;
}

bool csv_row_add_line(CsvRow *row, const char *line, char delimiter) {
    if (!row->is_unfinished) {
        csv_row_free(row);
        csv_init(&row->parser, CSV_REPALL_NL); // so that an empty line is a row too
        csv_set_delim(&row->parser, (unsigned char)(delimiter ? delimiter : ','));
        csv_set_space_func(&row->parser, is_space);
        row->is_unfinished = true;
    }
    row->bytes_fed += strlen(line) + 1;
    csv_parse(&row->parser, line, strlen(line), add_field, end_row, row);
    csv_parse(&row->parser, "\n", 1, add_field, end_row, row);
    if (row->text.failed) row->count = 0;
    return !row->is_unfinished;
}

const char *csv_row_field(const CsvRow *row, size_t index) {
    if (index >= row->count) return "";
    const char *field = row->text.data;
    while (index-- > 0)
        field += strlen(field) + 1;
    return field;
}

void csv_row_free(CsvRow *row) {
    buffer_free(&row->text);
    csv_free(&row->parser);
    *row = (CsvRow){0};
}

void csv_add_text(Buffer *out, const char *text) {
    const bool is_formula = *text && strchr("=+-@\t\r", *text);
    const bool needs_quotes = strpbrk(text, ",;\"\n") != NULL;
    if (needs_quotes) buffer_add_char(out, '"');
    if (is_formula) buffer_add_char(out, '\'');
    for (; *text; text++) {
        if (*text == '"') buffer_add_char(out, '"');
        buffer_add_char(out, *text);
    }
    if (needs_quotes) buffer_add_char(out, '"');
}

void csv_add_row(Buffer *out, const char *const fields[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        csv_add_text(out, fields[i]);
        buffer_add_char(out, i + 1 < count ? ',' : '\n');
    }
}
