#include "common/files/csv_row.h"

#include <csv.h>

char csv_delimiter_of(const char *line) {
    static const char delimiters[] = ",;\t";
    size_t counts[sizeof delimiters] = {0};
    size_t most = 0;
    for (bool is_quoted = false; *line; line++) {
        const char *found = strchr(delimiters, *line);
        is_quoted ^= *line == '"';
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

bool csv_row_read(CsvRow *row, const char *line, char delimiter) {
    struct csv_parser parser;
    buffer_clear(&row->text);
    row->count = 0;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)(delimiter ? delimiter : ','));
    csv_set_space_func(&parser, is_space);
    csv_parse(&parser, line, strlen(line), add_field, NULL, row);
    // A stray quote inside a field is text, but one that is never closed is not.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool is_whole = csv_fini(&parser, add_field, NULL, row) == 0;
    csv_free(&parser);
    if (row->text.failed) row->count = 0;
    return is_whole;
}

char *csv_row_field(CsvRow *row, size_t index) {
    static char none[1];
    if (index >= row->count) return none;
    char *field = row->text.data;
    while (index-- > 0)
        field += strlen(field) + 1;
    return field;
}

void csv_row_free(CsvRow *row) {
    buffer_free(&row->text);
}

void csv_add_text(Buffer *out, const char *text) {
    const bool is_formula = *text && strchr("=+-@\t\r", *text);
    const bool needs_quotes = strpbrk(text, ",;\"\n") != NULL;
    if (needs_quotes) buffer_add_char(out, '"');
    if (is_formula) buffer_add_char(out, '\'');
    for (; *text; text++)
        buffer_add(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    if (needs_quotes) buffer_add_char(out, '"');
}
