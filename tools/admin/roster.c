#include "tools/admin/roster.h"

#include <search.h>

#include "common/rules/words.h"
#include "common/util/random.h"
#include "common/util/text.h"
#include "common/wire/names.h"

// Grade books have these rows above or below the people. The last is Canvas's stand-in for one.
static const char *const summaries[] = {"total",  "totals",          "average",       "date",
                                        "points", "points possible", "student, test", NULL};

typedef struct {
    Member member;
    size_t line;
    uint64_t row_hash;
} Person;

typedef struct {
    Sheet sheet;
    Layout layout;
    Buffer name; // of the current row
    Buffer *notes;
    size_t note_count;
    Person *people;
    size_t count;
    void *tree; // of the people, by compare_people
} Roster;

enum { MAX_NOTES = 1000 }; // any more are only counted

const char *id_without_zeros(const char *id) {
    if (id[strspn(id, "0123456789")]) return id;
    while (id[0] == '0' && id[1])
        id++;
    return id;
}

// Two rows are one person if they have the same id, or no id and the same name.
static int compare_people(const void *left, const void *right) {
    const Member *a = left;
    const Member *b = right;
    return a->id[0] || b->id[0] ? strcmp(id_without_zeros(a->id), id_without_zeros(b->id))
                                : strcmp(a->name, b->name);
}

static uint64_t hash_row(const CsvRow *row) {
    uint64_t hash = 0;
    for (size_t i = 0; i < row->text.length; i++)
        hash = random_mix(hash + (unsigned char)row->text.data[i] + 1);
    return hash;
}

static void note(Roster *roster, const char *what, const char *text) {
    char shown[MAX_NAME_BYTES + 1];
    if (++roster->note_count > MAX_NOTES) return;
    text_copy(shown, sizeof shown, text);
    text_make_safe(shown);
    buffer_printf(roster->notes, "Line %zu %s%s%s.\n", roster->sheet.row_line, what,
                  *shown ? ": " : "", shown);
}

// Returns how many of the name's columns are filled.
static int join_name(Roster *roster) {
    Buffer *name = &roster->name;
    int filled = 0;
    buffer_clear(name);
    for (int i = 0; i < roster->layout.name_count; i++) {
        const char *part = sheet_cell(&roster->sheet, (size_t)roster->layout.names[i]);
        if (!*part) continue;
        filled++;
        // Beside a surname, a column "Name" may hold the whole name.
        const size_t length = strlen(part);
        const char *end = name->length > length ? buffer_text(name) + name->length - length : NULL;
        if (i != 1 || !end || end[-1] != ' ' || strcmp(end, part) != 0)
            buffer_printf(name, "%s%s", name->length ? " " : "", part);
    }
    return filled;
}

static bool add_person(Roster *roster, Problem *problem) {
    Person *person = &roster->people[roster->count];
    const Person *const *found = tsearch(person, &roster->tree, compare_people);
    if (!found) return FAIL(problem, "out of memory");
    const Person *known = *found;
    if (known == person)
        return ++roster->count <= MAX_ROSTER_PEOPLE ||
               FAIL(problem, "a roster has at most %d people", MAX_ROSTER_PEOPLE);
    if (!person->member.id[0] && known->row_hash != person->row_hash)
        return FAIL(problem,
                    "lines %zu and %zu differ, but both give the name %s. %s, or tell two people "
                    "of one name apart with --id-column",
                    known->line, person->line, person->member.name, roster->layout.advice.text);
    if (strcmp(known->member.name, person->member.name) != 0)
        return FAIL(problem,
                    "lines %zu and %zu give the id %s to both %s and %s. Mend that, or name "
                    "another column with --id-column",
                    known->line, person->line, person->member.id, known->member.name,
                    person->member.name);
    if (!person->member.id[0])
        note(roster, "repeats an earlier line, and is skipped", person->member.name);
    return true;
}

static bool has_one_cell(const CsvRow *row) {
    for (size_t column = 1; column < row->count; column++)
        if (*csv_row_field(row, column)) return false;
    return true;
}

static bool read_row(Roster *roster, Problem *problem) {
    Sheet *sheet = &roster->sheet;
    const Layout *layout = &roster->layout;
    const int filled = join_name(roster);
    const char *first = sheet_cell(sheet, 0);
    char label[MAX_NAME_BYTES + 1];
    text_copy(label, sizeof label, *first ? first : buffer_text(&roster->name));
    label[strcspn(label, ":")] = '\0';
    if (filled < 2 && word_find(summaries, text_trim(label)) != NO_WORD) {
        note(roster, "is taken for a summary, and is skipped", label);
        return true;
    }
    // A list may be numbered beyond its last person.
    const bool is_number = !first[strspn(first, "0123456789.")];
    if (filled == 0 && *first && (!is_number || !has_one_cell(&sheet->row)))
        return FAIL(
            problem,
            "line %zu has no name. Fill it in, or delete the line. Or is the column wrong? %s",
            sheet->row_line, layout->advice.text);
    if (!*buffer_text(&roster->name)) {
        note(roster, "has no name, and is skipped", "");
        return true;
    }
    char *name = roster->name.data;
    const char *id = layout->id == NO_COLUMN ? "" : sheet_cell(sheet, (size_t)layout->id);
    Problem cause;
    if (name_shorten(name)) note(roster, "has a name that is too long, and is shortened to", name);
    if (filled == 1 && layout->name_count > 1) note(roster, "has only one part of a name", name);
    if (!name_is_valid(name, &cause))
        return FAIL(problem, "line %zu: %s", sheet->row_line, cause.text);
    if (strlen(id) > MAX_NAME_BYTES || text_check(id, strlen(id)) != TEXT_OK)
        return FAIL(problem, "line %zu: An id is plain text of at most %d bytes", sheet->row_line,
                    MAX_NAME_BYTES);
    if (strstr(id, "E+") && !id[strspn(id, "0123456789.,E+")])
        return FAIL(problem,
                    "line %zu has the id %s, which a spreadsheet has rounded. Export the list "
                    "again, with that column as text",
                    sheet->row_line, id);
    Person *person = &roster->people[roster->count];
    *person = (Person){.line = sheet->row_line, .row_hash = hash_row(&sheet->row)};
    text_copy(person->member.name, sizeof person->member.name, name);
    text_copy(person->member.id, sizeof person->member.id, id);
    return add_person(roster, problem);
}

static bool read_people(Roster *roster, Problem *problem) {
    buffer_printf(roster->notes, "%s\n", roster->layout.used.text);
    for (uint64_t previous = 0; sheet_next_row(&roster->sheet, true);) {
        const uint64_t hash = hash_row(&roster->sheet.row);
        // A row like the one before it can add nobody, so it matters only for its note.
        if (hash == previous && roster->note_count > MAX_NOTES)
            roster->note_count++;
        else if (!read_row(roster, problem))
            return false;
        previous = hash;
    }
    if (roster->note_count > MAX_NOTES)
        buffer_printf(roster->notes, "%zu more such lines are not listed.\n",
                      roster->note_count - MAX_NOTES);
    if (roster->sheet.row.is_unfinished)
        return FAIL(problem, "a quote in line %zu is never closed", roster->sheet.row_line);
    return roster->count > 0 || FAIL(problem, "it has no names");
}

bool roster_read(int fd, ColumnChoice choice, Buffer *members, Buffer *notes, Problem *problem) {
    Roster roster = {.notes = notes, .people = malloc((MAX_ROSTER_PEOPLE + 1) * sizeof(Person))};
    const bool is_read = (roster.people || FAIL(problem, "out of memory")) &&
                         sheet_read(&roster.sheet, fd, choice.encoding, problem) &&
                         layout_find(&roster.sheet, choice, &roster.layout, problem) &&
                         read_people(&roster, problem);
    for (size_t i = 0; i < roster.count; i++) {
        if (is_read) buffer_add(members, &roster.people[i].member, sizeof(Member));
        tdelete(&roster.people[i], &roster.tree, compare_people);
    }
    free(roster.people);
    buffer_free(&roster.name);
    sheet_free(&roster.sheet);
    return is_read && (!members->failed || FAIL(problem, "out of memory"));
}
