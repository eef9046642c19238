// A line that is a valid board string is read as one board, because scripts rely on that. The
// exceptions are inside a grid, where nine dashes or a row of nine marks only look like a board.
// Other lines are tried as parts of a grid, as JSON, and as rows of a table.
#include "client/boards/reader.h"

#include "common/util/scan.h"

static bool is_blank(const char *line) {
    int32_t character = 0;
    size_t size = 0;
    while ((size = text_decode(line, &character)) > 0 && text_is_space(character))
        line += size;
    return size == 0;
}

// Matches the text around our own drawings, a Markdown fence, or a spreadsheet's "sep=" line.
static bool is_caption(const char *line) {
    return scan_literal(&line, "GAME STATUS:") || scan_literal(&line, "GAME BOARD:") ||
           scan_literal(&line, "VALUE:") || scan_literal(&line, "BEST MOVE:") ||
           scan_literal(&line, "sep=") || (scan_literal(&line, "```") && !strchr(line, '`'));
}

// A well-known exercise writes a board as "Board Markings: XXXBOOOBX".
static const char *without_label(const char *line) {
    const char *rest = line;
    return scan_literal(&rest, "Board Markings:") ? rest + scan_blanks(rest) : line;
}

static void hold(BoardReader *reader, const char *line, bool is_header) {
    buffer_clear(&reader->held);
    buffer_add_text(&reader->held, line);
    reader->held_line = reader->row_line;
    reader->is_held_header = is_header;
}

// Reads the held line as a board string, since it was neither a header nor the top of a grid.
static void release_held(BoardReader *reader) {
    if (reader->held_line)
        sink_marks(reader->sink, reader->held_line, buffer_text(&reader->held), NULL);
    reader->held_line = 0;
}

static void end_run_of_nine_marks(BoardReader *reader, size_t next_line) {
    if (reader->nines == MAX_SIZE)
        reader->sink.take(reader->sink.context,
                          &(Found){.line = next_line - MAX_SIZE,
                                   .note = "Read as nine 3x3 boards. If they are the rows of one "
                                           "9x9 board, put them on one line."});
    reader->nines = 0;
}

static void end_json(BoardReader *reader) {
    if (reader->json.length > MAX_JSON_BYTES)
        sink_error(reader->sink, reader->json_line,
                   "A JSON value holds at most %d bytes. Give one board a line.", MAX_JSON_BYTES);
    else if (reader->json_line)
        json_boards_read(buffer_text(&reader->json), reader->json_line, reader->sink);
    buffer_clear(&reader->json);
    reader->json_line = 0;
    reader->json_depth = 0;
}

static void end_block(BoardReader *reader) {
    release_held(reader);
    grid_end(&reader->grid, reader->sink);
    end_json(reader);
}

static void add_json(BoardReader *reader, const char *line) {
    if (!reader->json_line) reader->json_line = reader->line_number;
    if (reader->json.length <= MAX_JSON_BYTES) buffer_printf(&reader->json, "%s\n", line);
    reader->json_depth += json_depth_change(line);
    if (reader->json_depth <= 0) end_json(reader);
}

static bool belongs_to_grid(const Grid *grid, const char *line, bool is_board) {
    const bool is_rule = grid_line_is_rule(line);
    if (!is_board) return is_rule || grid_line_is_heading(line) || grid_line_is_row(grid, line);
    if (is_rule) return grid->row_count > 0 || grid->has_labels || grid->is_ruled;
    return grid_line_is_row(grid, line) &&
           (grid->has_labels ||
            (grid->is_ruled && (grid->width == MAX_SIZE || strlen(grid->rows[0]) >= MAX_SIZE)));
}

static bool has_empty_field(const CsvRow *row) {
    for (size_t i = 0; i < row->count; i++)
        if (!*csv_row_field(row, i)) return true;
    return false;
}

// Whether the line has bars or spaces between its cells, as the rows of a drawn grid have.
static bool has_cell_separators(const char *line) {
    const char box_drawing_first_byte = '\xe2'; // in UTF-8, of every character like │ or ┃
    return strpbrk(line, "| ") || strchr(line, box_drawing_first_byte);
}

// Without quotes, spaces are blanks only where nothing else makes sense.
static void add_string(BoardReader *reader, const char *line, int n) {
    LOCAL Buffer quoted = {0};
    Problem note;
    buffer_printf(&quoted, "\"%s\"", line);
    const int n_with_blanks = board_size_of(buffer_text(&quoted));
    problem_describe(&note, "Read as %dx%d. If its spaces are blanks, put quotes around it.", n, n);
    sink_marks(reader->sink, reader->row_line, !n && n_with_blanks ? buffer_text(&quoted) : line,
               n && n_with_blanks && n_with_blanks != n ? note.text : NULL);
}

static void add_record(BoardReader *reader, const char *line, int n) {
    const bool is_empty_row = !line[strspn(line, ",;\t ")];
    if (is_empty_row && reader->table.header.count > 1 &&
        !board_size_of_count(reader->table.header.count))
        return;
    const size_t fields = reader->table.row.count;
    // A row with more fields than cells, some of them empty, is read as a table's even if its marks
    // alone would make a board.
    const bool has_blank_fields =
        has_empty_field(&reader->table.row) && fields > (size_t)(n * n) + 1;
    if (reader->held_line && reader->is_held_header) {
        if (fields == reader->table.header.count || reader->table.header.count == 1)
            reader->held_line = 0;
        else
            reader->table.header.count = 0;
    }
    const bool has_header = reader->table.header.count > 1;
    end_block(reader);
    if ((!n || has_blank_fields || has_header) &&
        csv_boards_read(&reader->table, reader->row_line, reader->sink)) {
        reader->has_had_board = true;
        return;
    }
    reader->has_had_board |= n > 0;
    if (!reader->has_had_board && !has_header && csv_boards_take_header(&reader->table, line))
        hold(reader, line, true);
    else if (n && grid_line_is_rule(line))
        hold(reader, line, false);
    else
        add_string(reader, line, n);
}

static void drop_unfinished_row(BoardReader *reader) {
    if (!reader->table.row.is_unfinished) return;
    csv_row_free(&reader->table.row);
    end_block(reader);
    sink_error(reader->sink, reader->row_line,
               "A quote opens here and is not closed, so lines %zu to %zu are skipped.",
               reader->row_line, reader->line_number);
}

static void continue_row(BoardReader *reader, const char *line) {
    if (csv_boards_add_line(&reader->table, line))
        add_record(reader, line, 0);
    else if (reader->table.row.bytes_fed > MAX_CSV_ROW_BYTES)
        drop_unfinished_row(reader);
}

void board_reader_add(BoardReader *reader, const char *line) {
    reader->line_number++;
    if (reader->table.row.is_unfinished) {
        continue_row(reader, line);
        return;
    }
    reader->row_line = reader->line_number;
    if (line[0] == '#' && line[1] == ' ') line += 2; // as the server draws for netcat
    line = without_label(line);
    const char first = line[scan_blanks(line)];
    if (first && strchr("XxOoBb._", first)) end_json(reader); // a board line ends unclosed JSON
    const int n = reader->json_line ? 0 : board_size_of(line);
    const bool is_json = reader->json_line || first == '[' || first == '{';
    if (!csv_boards_add_line(&reader->table, is_json ? "" : line)) return;
    // With its blanks left empty, a row of nine fields is more likely a board than part of one.
    const bool is_record = reader->table.row.count == MAX_SIZE && !reader->grid.has_labels;
    const bool is_in_grid =
        !is_record && reader->table.header.count < 2 && belongs_to_grid(&reader->grid, line, n > 0);
    const bool is_nine = (n == MIN_SIZE || is_record) && !is_in_grid && !reader->table.header.count;
    if (!is_nine) end_run_of_nine_marks(reader, reader->line_number);
    if (is_nine) reader->nines++;
    if (is_json) {
        if (!reader->json_line) end_block(reader);
        add_json(reader, line);
    } else if ((is_blank(line) && !grid_line_is_row(&reader->grid, line)) || is_caption(line)) {
        end_block(reader);
        return;
    } else if (is_in_grid) {
        if (!reader->is_held_header && has_cell_separators(line)) reader->held_line = 0;
        release_held(reader);
        grid_add(&reader->grid, reader->line_number, line, reader->sink);
    } else {
        add_record(reader, line, n);
    }
}

void board_reader_refuse(BoardReader *reader, const char *why) {
    drop_unfinished_row(reader);
    end_block(reader);
    end_run_of_nine_marks(reader, ++reader->line_number);
    sink_error(reader->sink, reader->line_number, "%s", why);
}

void board_reader_pause(BoardReader *reader) {
    if (!reader->is_held_header) release_held(reader);
}

void board_reader_end(BoardReader *reader) {
    drop_unfinished_row(reader);
    end_block(reader);
    end_run_of_nine_marks(reader, reader->line_number + 1);
    csv_boards_free(&reader->table);
    buffer_free(&reader->json);
    buffer_free(&reader->held);
}

static void take_without_line(void *context, const Found *found) {
    const Sink *sink = context;
    Found unplaced = *found;
    unplaced.line = 0;
    sink->take(sink->context, &unplaced);
}

// The shell has removed the argument's quotes, so put them back to make its spaces count as blanks.
void board_read_argument(const char *text, Sink sink) {
    text = without_label(text);
    LOCAL Buffer line = {0};
    buffer_printf(&line, "\"%s\"", text);
    const char *marks = board_size_of(buffer_text(&line)) ? buffer_text(&line) : text;
    if (board_size_of(marks) || !strpbrk(text, "\n[{,;")) {
        sink_marks(sink, 0, marks, NULL);
    } else {
        BoardReader reader = {.sink = {take_without_line, &sink}};
        for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
            length = strcspn(text, "\n");
            buffer_clear(&line);
            buffer_add(&line, text, length - (length > 0 && text[length - 1] == '\r'));
            board_reader_add(&reader, buffer_text(&line));
        }
        board_reader_end(&reader);
    }
}
