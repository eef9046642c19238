// The header is one of the first few rows, and any rows above it are a title. A single column needs
// no header. Among several, the headings must say which hold the names, or the file is refused.
#include "tools/admin/layout.h"

#include "common/util/scan.h"
#include "common/util/text.h"

enum { TITLE_ROWS = 10, MOST_COLUMNS = 1000, NO_HEADER = -1, LISTED_BYTES = 180 };

static size_t column_count(const Sheet *sheet) {
    return sheet->row.count < MOST_COLUMNS ? sheet->row.count : MOST_COLUMNS;
}

// What the sheet's current row would say as a header.
typedef struct {
    int columns[COLUMN_OTHER]; // the first of each kind
    int name_headings;
    bool is_certain; // it has a heading that cannot be data
    size_t width;    // its cells that are not empty
} Header;

static Header read_header(Sheet *sheet) {
    Header header = {0};
    for (Column kind = 0; kind < COLUMN_OTHER; kind++)
        header.columns[kind] = NO_COLUMN;
    for (size_t i = column_count(sheet); i-- > 0;) {
        const char *cell = sheet_cell(sheet, i);
        const Heading heading = heading_read(cell);
        if (*cell) header.width++;
        if (heading.column != COLUMN_OTHER) header.columns[heading.column] = (int)i;
        if (heading.column >= COLUMN_ID) continue;
        header.name_headings++;
        header.is_certain |= !heading.may_be_data || header.name_headings > 1;
    }
    return header;
}

// A word that could be data makes a header only in the first row of the table's full width, so a
// pupil called Last is safe. A title such as "Name:,Class 7" gives way to a wider header below it.
static int find_header_row(Sheet *sheet) {
    int found = NO_HEADER;
    size_t found_width = 0;
    size_t widest = 0;
    for (int row = 0; row < TITLE_ROWS && sheet_next_row(sheet, false); row++) {
        const Header header = read_header(sheet);
        if (found == NO_HEADER
                ? header.is_certain || (header.name_headings > 0 && header.width > widest)
                : header.is_certain && header.width > found_width) {
            found = row;
            found_width = header.width;
        }
        if (header.width > widest) widest = header.width;
    }
    return found;
}

static void go_to_row(Sheet *sheet, int row) {
    sheet_rewind(sheet);
    while (row-- >= 0)
        sheet_next_row(sheet, false);
}

// Returns why the headings leave the name in doubt, or NULL.
static const char *take_headings(Sheet *sheet, Layout *layout) {
    const Header header = read_header(sheet);
    const int *columns = header.columns;
    // Beside one part of a name, "Name" is the other part. Beside both, it is the two together.
    const bool has_both =
        columns[COLUMN_FIRST_NAME] != NO_COLUMN && columns[COLUMN_LAST_NAME] != NO_COLUMN;
    for (Column kind = 0; kind < COLUMN_ID; kind++)
        if (columns[kind] != NO_COLUMN && !(kind == COLUMN_NAME && has_both) &&
            !(kind == COLUMN_NICKNAME && layout->name_count > 0))
            layout->names[layout->name_count++] = columns[kind];
    const int first = layout->names[0];
    const int last = layout->names[layout->name_count - 1];
    if (header.width > 1 && first == last && first != columns[COLUMN_NAME] &&
        first != columns[COLUMN_NICKNAME])
        return "only one part of a name has a heading that is known";
    for (int64_t i = smaller(first, last) + 1; i < larger(first, last); i++)
        if (heading_read(sheet_cell(sheet, (size_t)i)).column == COLUMN_OTHER)
            return "an unknown column stands between the parts of the name, and may be one of them";
    return NULL;
}

// Goes to the first of the widest rows near the top, and returns its width.
static size_t go_to_widest_row(Sheet *sheet) {
    int widest = 0;
    size_t width = 0;
    sheet_rewind(sheet);
    for (int row = 0; row < TITLE_ROWS && sheet_next_row(sheet, false); row++) {
        if (read_header(sheet).width <= width) continue;
        width = read_header(sheet).width;
        widest = row;
    }
    go_to_row(sheet, widest);
    return width;
}

static int first_filled_column(Sheet *sheet) {
    size_t column = 0;
    while (column + 1 < column_count(sheet) && !*sheet_cell(sheet, column))
        column++;
    return (int)column;
}

// A column is named by its heading in the current row or, with no header, by its number.
static int find_column(Sheet *sheet, const char *name, bool has_header) {
    int number = 0;
    if (scan_whole_integer(name, 1, MOST_COLUMNS, &number) && !has_header) return number - 1;
    for (size_t i = 0; has_header && i < column_count(sheet); i++)
        if (headings_are_equal(sheet_cell(sheet, i), name)) return (int)i;
    return NO_COLUMN;
}

static bool take_named_columns(Sheet *sheet, const char *names, bool has_header, Layout *layout) {
    layout->names[0] = has_header ? find_column(sheet, names, true) : NO_COLUMN;
    layout->name_count = layout->names[0] == NO_COLUMN ? 0 : 1; // a heading may hold a comma
    if (layout->name_count > 0) return true;
    for (const char *at = names; *at; at += strspn(at, ",")) {
        char name[128] = "";
        const size_t length = strcspn(at, ",");
        if (length >= sizeof name || layout->name_count == MAX_NAME_COLUMNS) return false;
        memcpy(name, at, length);
        at += length;
        layout->names[layout->name_count] = find_column(sheet, name, has_header);
        if (layout->names[layout->name_count++] == NO_COLUMN) return false;
    }
    return layout->name_count > 0;
}

// As in find_header_row, a title gives way to a wider header below it.
static int find_named_row(Sheet *sheet, const char *names, Layout *layout) {
    int found = NO_HEADER;
    size_t found_width = 0;
    for (int row = 0; row < TITLE_ROWS && sheet_next_row(sheet, false); row++) {
        Layout candidate = *layout;
        const size_t width = read_header(sheet).width;
        if (width <= found_width || !take_named_columns(sheet, names, true, &candidate)) continue;
        *layout = candidate;
        found = row;
        found_width = width;
    }
    return found;
}

static void add_column(Buffer *out, Sheet *sheet, int column, bool has_header) {
    char heading[40];
    text_copy(heading, sizeof heading, sheet_cell(sheet, (size_t)column));
    text_make_safe(heading);
    if (has_header)
        buffer_printf(out, "\"%s\"", heading);
    else
        buffer_printf(out, "column %d (\"%s\")", column + 1, heading);
}

// Lists the columns, and says how to choose among them with that flag.
static Problem advice_on(Sheet *sheet, bool has_header, const char *what, const char *flag) {
    Problem advice;
    LOCAL Buffer list = {0};
    size_t i = 0;
    for (; i < column_count(sheet) && list.length < LISTED_BYTES; i++) {
        if (i > 0) buffer_add_text(&list, ", ");
        add_column(&list, sheet, (int)i, has_header);
    }
    problem_describe(&advice, "It has %s%s. Say which %s with %s", buffer_text(&list),
                     i < sheet->row.count ? " and more" : "", what, flag);
    return advice;
}

static void add_columns_left_out(Buffer *text, Sheet *sheet, const Layout *layout,
                                 bool has_header) {
    const size_t start = text->length;
    for (int i = 0; i < (int)column_count(sheet); i++) {
        bool is_left_out = i != layout->id && *sheet_cell(sheet, (size_t)i);
        for (int part = 0; part < layout->name_count; part++)
            is_left_out &= i != layout->names[part];
        if (!is_left_out) continue;
        if (text->length > start + LISTED_BYTES) {
            buffer_add_text(text, " and more");
            return;
        }
        buffer_add_text(text, text->length == start ? ". Left out: " : ", ");
        add_column(text, sheet, i, has_header);
    }
}

static void write_used(Sheet *sheet, int header_row, Layout *layout) {
    const bool has_header = header_row != NO_HEADER;
    LOCAL Buffer text = {0};
    buffer_add_text(&text,
                    has_header ? "The names are from " : "With no header, the names are from ");
    for (int i = 0; i < layout->name_count; i++) {
        if (i > 0) buffer_add_text(&text, " and ");
        add_column(&text, sheet, layout->names[i], has_header);
    }
    buffer_add_text(&text,
                    layout->id == NO_COLUMN ? ", and there are no ids" : ", and the ids from ");
    if (layout->id != NO_COLUMN) add_column(&text, sheet, layout->id, has_header);
    add_columns_left_out(&text, sheet, layout, has_header);
    if (header_row > 0)
        buffer_printf(&text, ". All above line %zu is taken for a title", sheet->row_line);
    problem_describe(&layout->used, "%s.", buffer_text(&text));
}

static bool are_numbers(const char *columns) {
    return columns && !columns[strspn(columns, "0123456789, ")];
}

bool layout_find(Sheet *sheet, ColumnChoice choice, Layout *layout, Problem *problem) {
    *layout = (Layout){.id = NO_COLUMN};
    const bool is_by_number = are_numbers(choice.names);
    int row =
        choice.names && !is_by_number ? find_named_row(sheet, choice.names, layout) : NO_HEADER;
    const bool are_names_found = row != NO_HEADER;
    sheet_rewind(sheet);
    if (!are_names_found) row = find_header_row(sheet);
    // Numbers are for a file with no header, but a row that cannot be a person is still left out.
    go_to_row(sheet, row);
    if (is_by_number && !read_header(sheet).is_certain) row = NO_HEADER;
    const bool has_header = row != NO_HEADER;
    const bool is_one_column = go_to_widest_row(sheet) <= 1;
    if (has_header) go_to_row(sheet, row);
    layout->advice = advice_on(sheet, has_header, "hold the names",
                               has_header ? "--name-column HEADING[,HEADING]"
                                          : "--name-column HEADING[,HEADING] or, if that row is a "
                                            "person, --name-column 1,2 or the like");

    if (choice.names && !are_names_found &&
        !take_named_columns(sheet, choice.names, has_header && !is_by_number, layout))
        return FAIL(problem, "it has no column '%.60s'. %s", choice.names, layout->advice.text);
    const char *doubt = choice.names    ? NULL
                        : has_header    ? take_headings(sheet, layout)
                        : is_one_column ? NULL
                                        : "no heading for the names is known";
    if (doubt) return FAIL(problem, "%s. %s", doubt, layout->advice.text);
    if (layout->name_count == 0) layout->names[layout->name_count++] = first_filled_column(sheet);
    if (choice.id)
        layout->id = find_column(sheet, choice.id, has_header && !are_numbers(choice.id));
    else if (has_header)
        layout->id = read_header(sheet).columns[COLUMN_ID];
    if (choice.id && layout->id == NO_COLUMN)
        return FAIL(problem, "it has no column '%.60s' for the ids. %s", choice.id,
                    advice_on(sheet, has_header, "holds the ids", "--id-column").text);
    write_used(sheet, row, layout);
    if (!has_header) sheet_rewind(sheet);
    return true;
}
