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

enum { NO_COLUMN = -1, TITLE_ROWS = 10 };

typedef enum { COLUMN_NAME, COLUMN_FIRST_NAME, COLUMN_LAST_NAME, COLUMN_ID, COLUMN_KINDS } Column;

// In lower case, with letters only. A heading may start with any of the qualifiers, as in "Pupil's
// legal surname", but with no other word: "Teacher name" is somebody else's.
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

// What grade books put above or below the people.
static const char *const summaries[] = {"total", "totals", "average", "points possible", NULL};

typedef struct {
    Buffer text; // the rows, each with its terminator
    Buffer line_numbers;
    size_t count;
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
        buffer_add(buffer, scan_literal(&text, "\xc2\xa0") ? " " : text++, 1);
}

// A quoted field may go on in the next line.
static bool add_line(Roster *roster, const Line *line, size_t number, size_t *row_start,
                     Problem *problem) {
    if (line->kind == LINE_TOO_LONG)
        return FAIL(problem, "line %zu is longer than %d bytes", number, MAX_COMMAND_BYTES);
    if (strlen(line->text) < line->length || text_check(line->text, line->length) == TEXT_NOT_UTF8)
        return FAIL(problem, "line %zu is not Unicode text. Save the sheet as \"CSV UTF-8\"",
                    number);
    const bool starts_row = *row_start == roster->text.length;
    if (starts_row && holds_no_data(line->text)) return true;
    if (starts_row) buffer_add(&roster->line_numbers, &number, sizeof number);
    add_with_plain_spaces(&roster->text, line->text);
    const char *row = buffer_text(&roster->text) + *row_start;
    const bool is_whole = csv_row_read(&roster->row, row, csv_delimiter_of(row));
    buffer_add_char(&roster->text, is_whole ? '\0' : ' ');
    if (is_whole) *row_start = roster->text.length;
    roster->count += is_whole;
    if (roster->text.failed || roster->line_numbers.failed) return FAIL(problem, "out of memory");
    if (roster->text.length - *row_start > 16 * (size_t)MAX_COMMAND_BYTES)
        return FAIL(problem, "a quote before line %zu is never closed", number);
    return roster->count <= MAX_ROSTER_ROWS ||
           FAIL(problem, "a roster has at most %d rows", MAX_ROSTER_ROWS);
}

static bool read_rows(Roster *roster, int fd, Problem *problem) {
    Lines lines = {0};
    size_t number = 0;
    size_t row_start = 0;
    bool is_good = true;
    while (is_good && !lines.has_ended) {
        lines_read(&lines, fd);
        for (Line line; is_good && lines_next(&lines, &line);)
            is_good = add_line(roster, &line, ++number, &row_start, problem);
    }
    if (is_good && lines.error) is_good = FAIL(problem, "%s", strerror(lines.error));
    lines_free(&lines);
    return is_good &&
           (row_start == roster->text.length || FAIL(problem, "a quote is never closed"));
}

static bool is_heading(Column kind, const char *letters) {
    if (word_find(headings[kind], letters) != NO_WORD) return true;
    for (const char *const *qualifier = qualifiers; *qualifier; qualifier++) {
        const char *rest = letters;
        if (scan_literal(&rest, *qualifier) && is_heading(kind, rest)) return true;
    }
    return false;
}

static bool read_header(Roster *roster, const char *text) {
    int *columns = roster->columns;
    roster->delimiter = csv_delimiter_of(text);
    csv_row_read(&roster->row, text, roster->delimiter);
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

// Returns how many columns could have been the one.
static int guess_columns(Roster *roster, const char *text) {
    int count = 0;
    read_header(roster, text);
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

static const char *field_of(Roster *roster, Column kind) {
    const int column = roster->columns[kind];
    return column == NO_COLUMN ? "" : text_trim(csv_row_field(&roster->row, (size_t)column));
}

static char delimiter_of(const Roster *roster) {
    return (char)(roster->delimiter ? roster->delimiter : '\t');
}

static bool is_summary(Roster *roster, const char *text) {
    csv_row_read(&roster->row, text, delimiter_of(roster));
    return word_find(summaries, text_trim(csv_row_field(&roster->row, 0))) != NO_WORD;
}

static bool repeats_previous(const Buffer *members, const Member *member) {
    const Member *end = (const void *)(members->data + members->length);
    return strcmp(end[-1].name, member->name) == 0;
}

static bool read_member(Roster *roster, const char *text, Member *member, Problem *problem) {
    // Trimming cuts a field short in place, so the row is read afresh for each.
    static const Column parts[] = {COLUMN_FIRST_NAME, COLUMN_LAST_NAME, COLUMN_NAME, COLUMN_ID};
    Buffer name = {0};
    bool is_good = true;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        csv_row_read(&roster->row, text, delimiter_of(roster));
        const char *field = field_of(roster, parts[i]);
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
    const char *text = buffer_text(&roster->text);
    size_t index = 0;
    bool is_unsure = false;
    while (index < roster->count && index < TITLE_ROWS && !read_header(roster, text)) {
        text += strlen(text) + 1;
        index++;
    }
    if (index < roster->count && index < TITLE_ROWS) {
        text += strlen(text) + 1;
        index++;
    } else {
        text = buffer_text(&roster->text);
        index = 0;
        is_unsure = guess_columns(roster, text) > 1;
    }
    if (is_unsure)
        problem_describe(note,
                         "No column is headed \"Name\", so the names are taken from column %d.",
                         roster->columns[COLUMN_NAME] + 1);
    for (; index < roster->count; index++, text += strlen(text) + 1) {
        Member member;
        Problem cause;
        if (is_summary(roster, text)) continue;
        if (!read_member(roster, text, &member, &cause))
            return FAIL(problem, "line %zu: %s",
                        ((const size_t *)(const void *)roster->line_numbers.data)[index],
                        cause.text);
        if (is_unsure && members->length > 0 && repeats_previous(members, &member))
            return FAIL(problem, "it is not clear which column has the names. Head it \"Name\"");
        buffer_add(members, &member, sizeof member);
    }
    return members->failed ? FAIL(problem, "out of memory")
                           : members->length > 0 || FAIL(problem, "it has no names");
}

bool roster_read(int fd, Buffer *members, Problem *note, Problem *problem) {
    Roster roster = {0};
    const bool is_read =
        read_rows(&roster, fd, problem) && read_members(&roster, members, note, problem);
    buffer_free(&roster.text);
    buffer_free(&roster.line_numbers);
    csv_row_free(&roster.row);
    return is_read;
}
