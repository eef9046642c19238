#include "client/boards/csv_boards.h"

#include "common/rules/words.h"

static const char *const board_columns[] = {"board", "boards",    "marks", "position",
                                            "state", "positions", NULL};
// Columns with these names may hold an X or an O that is not a cell of the board.
static const char *const label_columns[] = {"class",  "label", "winner", "result",  "outcome",
                                            "turn",   "next",  "player", "name",    "id",
                                            "target", "note",  "notes",  "comment", NULL};

// Counts the marks in a field, or returns 0 if it holds anything else. An empty field is one blank.
static size_t length_in_marks(const CsvBoards *table, size_t index) {
    const char *field = csv_row_field(&table->row, index);
    if (index >= table->row.count || field[strspn(field, "XxOoBb.-_ /|,;")] ||
        word_find(label_columns, csv_row_field(&table->header, index)) != NO_WORD)
        return 0;
    return *field ? strlen(field) : 1;
}

static void join(const CsvRow *row, size_t start, size_t end, Buffer *marks) {
    buffer_clear(marks);
    if (end - start == 1) buffer_printf(marks, "\"%s\"", csv_row_field(row, start));
    for (size_t index = start; end - start > 1 && index < end; index++) {
        const char *field = csv_row_field(row, index);
        for (field = *field ? field : " "; *field; field++)
            buffer_add_char(marks, (char)(*field == ' ' ? 'B' : *field));
        buffer_add_char(marks, ',');
    }
}

bool csv_boards_add_line(CsvBoards *table, const char *line) {
    const char delimiter = csv_delimiter_of(line);
    if (delimiter && !table->row.is_unfinished) table->delimiter = delimiter;
    if (delimiter || table->row.is_unfinished || table->header.count > 1)
        return csv_row_add_line(&table->row, line, table->delimiter);
    csv_row_free(&table->row);
    return true;
}

// The board is a run of neighbouring fields that hold equally many marks.
bool csv_boards_read(const CsvBoards *table, size_t number, Sink sink) {
    if (table->row.count < 2) return false;
    LOCAL Buffer marks = {0};
    LOCAL Buffer board = {0};
    size_t board_count = 0;
    size_t cells_with_label = 0;
    for (size_t start = 0, end = 1; start < table->row.count; start = end++) {
        const size_t length = length_in_marks(table, start);
        if (length == 0) continue;
        while (length_in_marks(table, end) == length)
            end++;
        if (length == 1 && board_size_of_count(end - start - 1)) cells_with_label = end - start;
        join(&table->row, start, end, &marks);
        if (board_size_of(buffer_text(&marks)) && board_count++ == 0)
            buffer_add_text(&board, buffer_text(&marks));
    }
    if (board_count == 1)
        sink_marks(sink, number, buffer_text(&board), NULL);
    else if (board_count > 1)
        sink_error(sink, number, "This row holds %zu boards. Give one a line.", board_count);
    else if (cells_with_label)
        sink_error(sink, number,
                   "This row has %zu marks, so either the first or the last is a label. Add a "
                   "header that names that column \"label\".",
                   cells_with_label);
    return board_count > 0 || cells_with_label > 0;
}

// Most of a mistyped board is still marks.
static bool is_word(const char *field) {
    size_t others = 0;
    for (const char *at = field; *at; at++)
        if (!strchr("XxOoBb.-_ ", *at)) others++;
    return others > 0 && (strlen(field) < MIN_SIZE * MIN_SIZE - 1 || 2 * others > strlen(field));
}

bool csv_boards_take_header(CsvBoards *table, const char *line) {
    CsvRow *header = &table->header;
    size_t words = 0;
    csv_row_free(header);
    *header = table->row;
    table->row = (CsvRow){0};
    if (header->count == 0 && !csv_row_add_line(header, line, ',')) csv_row_free(header);
    bool has_board = false;
    for (size_t i = 0; i < header->count; i++) {
        if (is_word(csv_row_field(header, i))) words++;
        has_board |=
            !is_word(csv_row_field(header, i)) && strlen(csv_row_field(header, i)) > MIN_SIZE;
    }
    const bool is_header = header->count == 1
                               ? word_find(board_columns, csv_row_field(header, 0)) != NO_WORD
                               : 2 * words > header->count && !has_board;
    if (!is_header) header->count = 0;
    return is_header;
}

void csv_boards_free(CsvBoards *table) {
    csv_row_free(&table->row);
    csv_row_free(&table->header);
}
