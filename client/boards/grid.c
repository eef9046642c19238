#include "client/boards/found.h"

enum { MAX_FIELDS = MAX_SIZE + 2, LINE_BYTES = 256 };

typedef struct {
    int count; // 0 if the line is no row
    bool has_bars;
    bool is_framed;
    char marks[MAX_FIELDS + 1];
} Row;

// Leaves any character outside Unicode's Box Drawing block as it is.
static int32_t box_drawing_to_ascii(int32_t character) {
    if (character == L'│' || character == L'┃' || character == L'║') return '|';
    if (character == L'─' || character == L'━' || character == L'═') return '-';
    return character >= (int32_t)L'─' && character <= (int32_t)L'╿' ? '+' : character;
}

// Trims the line and turns box-drawing characters into - | and +. Other non-ASCII makes it empty.
static char *in_ascii(const char *line, char plain[LINE_BYTES]) {
    size_t length = 0;
    int32_t character = 0;
    for (size_t size = 0; (size = text_decode(line, &character)) > 0; line += size) {
        character = box_drawing_to_ascii(character);
        if (character != '\t' && text_is_space(character)) character = ' ';
        if (character < 0 || character > '~' || length == LINE_BYTES - 1) {
            length = 0;
            break;
        }
        plain[length++] = (char)character;
    }
    while (length > 0 && plain[length - 1] == ' ')
        length--;
    plain[length] = '\0';
    return plain + strspn(plain, " ");
}

static char mark_of(char character) {
    if (character == 'X' || character == 'x') return 'X';
    if (character == 'O' || character == 'o') return 'O';
    return character && strchr("Bb.-_", character) ? 'B' : '\0';
}

static bool add_mark(Row *row, char mark) {
    if (!mark || row->count == MAX_FIELDS) return false;
    row->marks[row->count++] = mark;
    return true;
}

// Each field holds one mark, or nothing for a blank.
static Row read_fields(const char *text, char delimiter) {
    Row row = {.has_bars = delimiter == '|'};
    row.is_framed = row.has_bars && text[0] == '|' && text[strlen(text) - 1] == '|';
    for (;; text++) {
        text += strspn(text, " \"");
        const bool is_empty = !*text || *text == delimiter;
        if (!add_mark(&row, (char)(is_empty ? 'B' : mark_of(*text++)))) return (Row){0};
        text += strspn(text, " \"");
        if (*text != delimiter) return *text ? (Row){0} : row;
    }
}

static Row read_row(const Grid *grid, const char *line) {
    char plain[LINE_BYTES];
    const char *text = in_ascii(line, plain);
    const bool is_labelled =
        grid->has_labels && *text && strchr("0123456789", *text) && !mark_of(text[1]);
    const char *delimiter = strpbrk(text, "|,;\t");
    if (is_labelled) text += delimiter == text + 1 && *delimiter != '|' ? 2 : 1;
    text += strspn(text, " ");
    if (delimiter) return read_fields(text, *delimiter);
    Row row = {0};
    const bool is_spaced = strchr(text, ' ');
    for (; *text; text += 1 + strspn(text + 1, " "))
        if (!add_mark(&row, mark_of(*text)) || (is_spaced && text[1] && text[1] != ' '))
            return (Row){0};
    return row;
}

bool grid_line_is_rule(const char *line) {
    char plain[LINE_BYTES];
    const char *text = in_ascii(line, plain);
    return strlen(text) >= MIN_SIZE && !text[strspn(text, "-_=+|: ")] && strpbrk(text, "-_=");
}

static int columns_of_heading(const char *line) {
    static const char between[] = " \t,;|";
    char plain[LINE_BYTES];
    const char *text = in_ascii(line, plain);
    text += strspn(text, "-");
    text += strspn(text, between);
    const char first = *text;
    int count = 0;
    for (; *text == first + count && *text; count++)
        text += 1 + strspn(text + 1, between);
    return !*text && strchr("01aA", first) && count >= MIN_SIZE && count <= MAX_SIZE ? count : 0;
}

bool grid_line_is_heading(const char *line) {
    return columns_of_heading(line) > 0;
}

// Three dashes may be a row of blanks, but not between rows that have bars.
bool grid_line_is_row(const Grid *grid, const char *line) {
    const Row row = read_row(grid, line);
    if (row.count < MIN_SIZE || (row.count > MAX_SIZE && !row.is_framed)) return false;
    if (!grid_line_is_rule(line) || row.has_bars) return true;
    return !grid->is_ruled && (grid->row_count == 0 || row.count == (int)strlen(grid->rows[0]));
}

// Counts the columns of a dividing line. Returns 0 if the line does not show them.
static int columns_of_rule(const char *line) {
    char plain[LINE_BYTES];
    int count = 0;
    for (const char *text = in_ascii(line, plain); *(text += strspn(text, "+| ")); count++)
        text += strcspn(text, "+| ");
    return count >= MIN_SIZE && count <= MAX_SIZE ? count : 0;
}

static void emit_board(Grid *grid, bool drops_frame, Sink sink) {
    LOCAL Buffer marks = {0};
    for (int row = 0; row < grid->row_count; row++)
        buffer_add(&marks, &grid->rows[row][drops_frame ? 1 : 0], (size_t)grid->row_count);
    sink_marks(sink, grid->first_line, buffer_text(&marks), NULL);
    *grid = (Grid){.is_ruled = grid->is_ruled}; // so that a closing rule is not taken for a board
}

// "| X | O | X |" is three cells in a frame, or five with blanks at both ends. The number of rows
// tells, unless the width is known sooner.
static bool is_whole_in_frame(const Grid *grid) {
    return grid->is_framed && grid->row_count == (int)strlen(grid->rows[0]) - 2;
}

static bool has_only_blanks(const Grid *grid) {
    for (int row = 0; row < grid->row_count; row++)
        if (strpbrk(grid->rows[row], "XO")) return false;
    return true;
}

static void add_row(Grid *grid, size_t number, const Row *row, Sink sink) {
    if (row->has_bars && !grid->is_ruled && has_only_blanks(grid))
        grid->row_count = 0; // the dashes read as blanks were the grid's top border
    if (grid->row_count > 0 && row->count != (int)strlen(grid->rows[0])) grid_end(grid, sink);
    if (!grid->first_line) grid->first_line = number;
    grid->is_framed = row->is_framed && (grid->is_framed || grid->row_count == 0);
    grid->is_ruled = row->has_bars || (grid->is_ruled && grid->row_count > 0);
    memcpy(grid->rows[grid->row_count++], row->marks, sizeof row->marks);
    if (grid->row_count == row->count)
        emit_board(grid, false, sink);
    else if (is_whole_in_frame(grid) &&
             (grid->row_count == grid->width || grid->row_count == MAX_SIZE))
        emit_board(grid, true, sink);
    else if (grid->row_count == MAX_SIZE)
        grid_end(grid, sink);
}

void grid_add(Grid *grid, size_t number, const char *line, Sink sink) {
    if (grid_line_is_heading(line)) {
        grid->rule_line = 0;
        grid_end(grid, sink);
        *grid = (Grid){.first_line = number, .width = columns_of_heading(line), .has_labels = true};
    } else if (grid_line_is_row(grid, line)) {
        const Row row = read_row(grid, line);
        add_row(grid, number, &row, sink);
    } else {
        if (!grid->is_ruled) grid->rule_line = number;
        grid->is_ruled = true;
        if (!grid->width) grid->width = columns_of_rule(line);
    }
}

void grid_end(Grid *grid, Sink sink) {
    const int fields = (int)strlen(grid->rows[0]);
    if (grid->row_count >= MIN_SIZE && is_whole_in_frame(grid))
        emit_board(grid, true, sink);
    else if (grid->row_count == 1 && !grid->is_ruled && !grid->has_labels)
        sink_marks(sink, grid->first_line, grid->rows[0], NULL); // reports why it is not a board
    else if (grid->row_count > 0 || grid->has_labels)
        sink_error(sink, grid->first_line, "This grid has %d columns, but ends after %d row%s.",
                   grid->row_count ? fields : grid->width, grid->row_count,
                   grid->row_count == 1 ? "" : "s");
    else if (grid->rule_line)
        sink_error(sink, grid->rule_line,
                   "This looks like a grid's dividing line, but no row follows.");
    *grid = (Grid){0};
}
