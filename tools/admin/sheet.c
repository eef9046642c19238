#include "tools/admin/sheet.h"

#include "common/files/lines.h"
#include "common/util/scan.h"
#include "common/util/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Names that were copied from a web page often have no-break spaces.
static void add_line(Buffer *text, const char *line, size_t length) {
    for (const char *at = line; at < line + length;) {
        const bool is_space = starts_with(at, NO_BREAK_SPACE);
        buffer_add(text, is_space ? " " : at, 1);
        at += is_space ? strlen(NO_BREAK_SPACE) : 1;
    }
    buffer_add_char(text, '\0');
}

static bool split_lines(Sheet *sheet, Buffer *all, Problem *problem) {
    const char *line = buffer_text(all);
    const char *end = line + all->length;
    for (size_t number = 1; line < end; number++) {
        if (starts_with(line, BYTE_ORDER_MARK)) line += strlen(BYTE_ORDER_MARK);
        const size_t length = strcspn(line, "\r\n");
        if ((!line[length] && line + length < end) || text_check(line, length) == TEXT_NOT_UTF8)
            return FAIL(problem,
                        "line %zu is not UTF-8. Save the sheet as \"CSV UTF-8\", or add its "
                        "encoding, as in --encoding windows-1252",
                        number);
        add_line(&sheet->text, line, length);
        line += length;
        if (line < end) line += starts_with(line, "\r\n") ? 2 : 1;
    }
    return !sheet->text.failed || FAIL(problem, "out of memory");
}

// Lines only decodes the file here, because a grade book's rows are longer than it would allow.
bool sheet_read(Sheet *sheet, int fd, const char *encoding, Problem *problem) {
    Lines lines = {.encoding = encoding};
    while (!lines.has_ended && lines.text.length <= MAX_SHEET_BYTES)
        lines_read(&lines, fd);
    const bool is_read =
        (lines.text.length <= MAX_SHEET_BYTES ||
         FAIL(problem, "a roster has at most %d bytes", MAX_SHEET_BYTES)) &&
        (!lines.error ||
         FAIL(problem, "%s",
              lines.error == EILSEQ
                  ? "its bytes do not fit its encoding. Name the right one with --encoding"
                  : strerror(lines.error))) &&
        split_lines(sheet, &lines.text, problem);
    lines_free(&lines);
    return is_read;
}

void sheet_free(Sheet *sheet) {
    buffer_free(&sheet->text);
    buffer_free(&sheet->cell);
    csv_row_free(&sheet->row);
}

// An empty row, Excel's note of its delimiter, a comment, or the fence round a pasted block.
static bool holds_no_data(const char *text) {
    return !text[strspn(text, ",;\t \"")] || scan_literal(&text, "sep=") ||
           scan_literal(&text, "# ") || scan_literal(&text, "```");
}

// A heading in quotes may be wrapped, and then the row's delimiters are on its later lines.
static char delimiter_of_row(const Sheet *sheet, const char *line) {
    enum { MOST_LINES = 20 };
    const char *end = sheet->text.data + sheet->text.length;
    LOCAL Buffer row = {0};
    bool is_quoted = false;
    for (int count = 0; line < end && count < MOST_LINES && (count == 0 || is_quoted); count++) {
        buffer_add_text(&row, line);
        for (; *line; line++)
            if (*line == '"') is_quoted = !is_quoted;
        line++;
    }
    return csv_delimiter_of(buffer_text(&row));
}

bool sheet_next_row(Sheet *sheet, bool knows_delimiter) {
    while (sheet->next < sheet->text.length) {
        const char *line = sheet->text.data + sheet->next;
        sheet->next += strlen(line) + 1;
        sheet->line_number++;
        if (!sheet->row.is_unfinished) {
            if (holds_no_data(line)) continue;
            sheet->row_line = sheet->line_number;
            if (!knows_delimiter) sheet->delimiter = delimiter_of_row(sheet, line);
        }
        // In a single column, a comma is part of a name.
        if (csv_row_add_line(&sheet->row, line, (char)(sheet->delimiter ? sheet->delimiter : '\t')))
            return true;
    }
    return false;
}

void sheet_rewind(Sheet *sheet) {
    sheet->next = sheet->line_number = 0;
    csv_row_free(&sheet->row);
}

char *sheet_cell(Sheet *sheet, size_t column) {
    static char empty[] = "";
    buffer_clear(&sheet->cell);
    buffer_add_text(&sheet->cell, csv_row_field(&sheet->row, column));
    if (!*buffer_text(&sheet->cell)) return empty;
    for (char *at = sheet->cell.data; (at = strchr(at, '\n'));)
        *at = ' ';
    return text_trim(sheet->cell.data);
}
