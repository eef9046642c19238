// The header is the first row that has a column of names; any rows above it are a title. With no
// header, the names are in the first column that has a letter in it.
#include "tools/admin/roster.h"

#include <ctype.h>

#include "common/files/csv_row.h"
#include "common/files/lines.h"
#include "common/rules/words.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/names.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { NO_COLUMN = -1, TITLE_ROWS = 10 };

typedef enum { COLUMN_NAME, COLUMN_FIRST_NAME, COLUMN_LAST_NAME, COLUMN_ID, COLUMN_KINDS } Column;

// Headings are compared by letters and digits only. One may start with any of the qualifiers, as in
// "Pupil's legal surname", but with no other word: "Teacher name" is somebody else's.
static const char *const qualifiers[] = {"students", "student", "pupils",    "pupil",   "childs",
                                         "child",    "learner", "player",    "user",    "member",
                                         "legal",    "full",    "preferred", "display", NULL};
static const char *const *const headings[COLUMN_KINDS] = {
    (const char *const[]){"name", "names", "student", "pupil", "member", "nameofstudent",
                          "nameofpupil", "nom", "nombre", "nome", "naam", NULL},
    (const char *const[]){"firstname", "first", "givenname", "forename", "vorname", NULL},
    (const char *const[]){"lastname", "last", "surname", "familyname", "nachname", NULL},
    (const char *const[]){"id", "idnumber", "studentnumber", "pupilnumber", NULL},
};

// Grade books have these summary rows above or below the people.
static const char *const summaries[] = {"total", "totals", "average", "points possible", NULL};

typedef struct {
    Buffer text;        // the file's lines, each with its terminator
    size_t next;        // the offset in `text` of the next line to read
    size_t line_number; // of the line before that one
    size_t row_line;    // the number of the line on which `row` began
    CsvRow row;
    char delimiter;
    int columns[COLUMN_KINDS];
} Roster;

// An empty row, Excel's note of its delimiter, a comment, or the fence round a pasted block.
static bool holds_no_data(const char *text) {
    return !text[strspn(text, ",;\t \"")] || scan_literal(&text, "sep=") ||
           scan_literal(&text, "# ") || scan_literal(&text, "```");
}

// Names that were copied from a web page often have no-break spaces.
static void add_with_plain_spaces(Buffer *buffer, const char *text) {
    while (*text)
        buffer_add(buffer, scan_literal(&text, NO_BREAK_SPACE) ? " " : text++, 1);
}

static bool add_line(Roster *roster, const Line *line, size_t number, Problem *problem) {
    if (line->kind == LINE_TOO_LONG)
        return FAIL(problem, "line %zu is longer than %d bytes", number, MAX_COMMAND_BYTES);
    if (strlen(line->text) < line->length || text_check(line->text, line->length) == TEXT_NOT_UTF8)
        return FAIL(problem, "line %zu is not Unicode text. Save the sheet as \"CSV UTF-8\"",
                    number);
    add_with_plain_spaces(&roster->text, line->text);
    buffer_add_char(&roster->text, '\0');
    if (roster->text.failed) return FAIL(problem, "out of memory");
    return roster->text.length <= MAX_ROSTER_BYTES ||
           FAIL(problem, "a roster has at most %d bytes", MAX_ROSTER_BYTES);
}

static bool read_lines(Roster *roster, int fd, Problem *problem) {
    Lines lines = {0};
    size_t number = 0;
    bool is_good = true;
    while (is_good && !lines.has_ended) {
        lines_read(&lines, fd);
        for (Line line; is_good && lines_next(&lines, &line);)
            is_good = add_line(roster, &line, ++number, problem);
    }
    if (is_good && lines.error)
        is_good = FAIL(problem, "line %zu: %s", number + 1, strerror(lines.error));
    lines_free(&lines);
    return is_good;
}

// Reads the next row that holds data. Until the header is known, each row has its own delimiter.
// Returns false at the end, where a quote may be left open.
static bool next_row(Roster *roster, bool knows_delimiter) {
    while (roster->next < roster->text.length) {
        const char *line = roster->text.data + roster->next;
        roster->next += strlen(line) + 1;
        roster->line_number++;
        if (!roster->row.is_unfinished) {
            if (holds_no_data(line)) continue;
            roster->row_line = roster->line_number;
            if (!knows_delimiter) roster->delimiter = csv_delimiter_of(line);
        }
        // In a single column, a comma is part of a name.
        if (csv_row_add_line(&roster->row, line,
                             (char)(roster->delimiter ? roster->delimiter : '\t')))
            return true;
    }
    return false;
}

static void rewind_roster(Roster *roster) {
    roster->next = roster->line_number = 0;
    csv_row_free(&roster->row);
}

static bool is_heading(Column kind, const char *letters) {
    if (word_find(headings[kind], letters) != NO_WORD) return true;
    for (const char *const *qualifier = qualifiers; *qualifier; qualifier++) {
        const char *rest = letters;
        if (scan_literal(&rest, *qualifier) && is_heading(kind, rest)) return true;
    }
    return false;
}

static bool read_header(Roster *roster) {
    int *columns = roster->columns;
    for (Column kind = 0; kind < COLUMN_KINDS; kind++)
        columns[kind] = NO_COLUMN;
    for (size_t i = roster->row.count; i-- > 0;) {
        char letters[48];
        size_t length = 0;
        for (const char *at = csv_row_field(&roster->row, i); *at && length + 1 < sizeof letters;
             at++)
            if (isalnum((unsigned char)*at)) letters[length++] = *at;
        letters[length] = '\0';
        for (Column kind = 0; kind < COLUMN_KINDS; kind++)
            if (is_heading(kind, letters)) columns[kind] = (int)i;
    }
    return columns[COLUMN_NAME] != NO_COLUMN || columns[COLUMN_FIRST_NAME] != NO_COLUMN ||
           columns[COLUMN_LAST_NAME] != NO_COLUMN;
}

// Picks the first column that is not a number as the names. Returns how many such columns there
// are.
static int guess_columns(Roster *roster) {
    int count = 0;
    read_header(roster);
    roster->columns[COLUMN_ID] = NO_COLUMN;
    roster->columns[COLUMN_NAME] = 0;
    for (size_t i = roster->row.count; i-- > 0;) {
        const char *field = csv_row_field(&roster->row, i);
        if (!field[strspn(field, "0123456789 .-")]) continue;
        roster->columns[COLUMN_NAME] = (int)i;
        count++;
    }
    return count;
}

typedef struct {
    char text[MAX_COMMAND_BYTES + 1];
} Cell;

// Returns a cell's text, trimmed and with its lines joined.
static const char *text_of(const Roster *roster, int column, Cell *cell) {
    text_copy(cell->text, sizeof cell->text,
              column == NO_COLUMN ? "" : csv_row_field(&roster->row, (size_t)column));
    for (char *at = cell->text; (at = strchr(at, '\n'));)
        *at = ' ';
    return text_trim(cell->text);
}

static bool repeats_previous(const Buffer *members, const Member *member) {
    if (!members->data || members->length == 0) return false;
    const Member *end = (const void *)(members->data + members->length);
    return strcmp(end[-1].name, member->name) == 0;
}

static bool read_member(Roster *roster, Member *member, Problem *problem) {
    static const Column parts[] = {COLUMN_FIRST_NAME, COLUMN_LAST_NAME, COLUMN_NAME, COLUMN_ID};
    Buffer name = {0};
    bool is_good = true;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Cell cell;
        const char *field = text_of(roster, roster->columns[parts[i]], &cell);
        // Beside a first name, "Name" is the family name. Beside both, it is the two together.
        const bool repeats = parts[i] == COLUMN_NAME &&
                             roster->columns[COLUMN_LAST_NAME] != NO_COLUMN && name.length > 0;
        if (parts[i] == COLUMN_ID) {
            text_copy(member->id, sizeof member->id, field);
            is_good = strlen(field) < sizeof member->id || FAIL(problem, "Its id is too long.");
        } else if (*field && !repeats) {
            buffer_printf(&name, "%s%s", name.length ? " " : "", field);
        }
    }
    is_good = is_good && name_is_valid(buffer_text(&name), problem);
    text_copy(member->name, sizeof member->name, buffer_text(&name));
    buffer_free(&name);
    return is_good;
}

static bool read_members(Roster *roster, Buffer *members, Problem *note, Problem *problem) {
    bool has_header = false;
    bool is_unsure = false;
    for (int i = 0; i < TITLE_ROWS && !has_header && next_row(roster, false); i++)
        has_header = read_header(roster);
    if (!has_header) {
        rewind_roster(roster);
        is_unsure = next_row(roster, false) && guess_columns(roster) > 1;
        rewind_roster(roster);
    }
    if (is_unsure)
        problem_describe(note,
                         "No column is headed \"Name\", so the names are taken from column %d.",
                         roster->columns[COLUMN_NAME] + 1);
    while (next_row(roster, true)) {
        Member member;
        Problem cause;
        Cell first;
        if (word_find(summaries, text_of(roster, 0, &first)) != NO_WORD) continue;
        if (members->length == MAX_ROSTER_ROWS * sizeof member)
            return FAIL(problem, "a roster has at most %d rows", MAX_ROSTER_ROWS);
        if (!read_member(roster, &member, &cause))
            return FAIL(problem, "line %zu: %s", roster->row_line, cause.text);
        if (is_unsure && repeats_previous(members, &member))
            return FAIL(problem, "it is not clear which column has the names. Head it \"Name\"");
        buffer_add(members, &member, sizeof member);
    }
    if (roster->row.is_unfinished)
        return FAIL(problem, "a quote in line %zu is never closed", roster->row_line);
    return members->failed ? FAIL(problem, "out of memory")
                           : members->length > 0 || FAIL(problem, "it has no names");
}

bool roster_read(int fd, Buffer *members, Problem *note, Problem *problem) {
    Roster roster = {0};
    const bool is_read =
        read_lines(&roster, fd, problem) && read_members(&roster, members, note, problem);
    buffer_free(&roster.text);
    csv_row_free(&roster.row);
    return is_read;
}
