// Rosters as spreadsheets save them.
#include <fcntl.h>
#include <unistd.h>

#include "tests/support/testing.h"
#include "tools/admin/roster.h"

static Problem note;

// "name/id," for each member, or the problem.
static const char *read_bytes(const char *bytes, size_t size) {
    Buffer members = {0};
    Problem problem;
    write_file(scratch("roster.csv"), bytes, size);
    const int fd = open(scratch("roster.csv"), O_RDONLY);
    const char *text = roster_read(fd, &members, &note, &problem) ? "" : format("%s", problem.text);
    const Member *all = (const void *)members.data;
    for (size_t i = 0, count = *text ? 0 : members.length / sizeof *all; i < count; i++)
        text = format("%s%s/%s,", text, all[i].name, all[i].id);
    close(fd);
    buffer_free(&members);
    return text;
}

static const char *read_text(const char *text) {
    return read_bytes(text, strlen(text));
}

TEST(every_form_gives_the_same_people) {
    static const char *const forms[] = {
        "Zoë Adler\nBo\n",
        "Name\r\n Zoë Adler \r\n\r\nBo",
        "\xef\xbb\xbfName;Group\r\nZoë Adler;A\r\n;\r\nBo;B\r\n",
        "sep=;\nGroup;\"Full name\"\nA;\"Zoë Adler\"\nB;Bo\n",
        "Class 7\nAutumn,,\nGroup,Student Name,Notes\nA,Zoë Adler,\"two\nlines\"\nB,Bo,\n",
        "Last name\tFirst name\nAdler\tZoë\n\tBo\n",
        "Name;Vorname\nAdler;Zoë\n;Bo\n",
        "First name,Surname,Name\nZoë,Adler,Zoë Adler\nBo,,Bo\n",
        "```csv\n# Exported today\nZoë\u00a0Adler\u00a0\nBo\n```\n",
        "1,Zoë Adler,A\n2,Bo,B\n",
        "Notes;Name\n\"two,\nlines\";\"Zoë\nAdler\"\n;Bo\n",
        "Class,Teacher name,Pupil's name\n7B,Mr Ng,Zoë Adler\n7B,Mr Ng,Bo\nTotal,2,\n",
        "Legal Surname,Legal Forename,Reg\nAdler,Zoë,7B\n,Bo,7B\n",
        "Student First Name,Student Last Name\n    Points Possible,\nZoë,Adler\nBo,\n",
    };
    static const char wide[] = "\xff\xfeZ\0o\0\xeb\0 \0A\0d\0l\0e\0r\0\r\0\n\0B\0o\0";
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_text(forms[i]), "Zoë Adler/,Bo/,");
    assert_string_equal(read_bytes(wide, sizeof wide - 1), "Zoë Adler/,Bo/,");
    assert_string_equal(read_text("Student ID,name\n007,\"Lee, Ann\"\n8,Bo\n"),
                        "Lee, Ann/007,Bo/8,");
    assert_string_equal(read_text("Name\nLee, Ann\n"), "Lee, Ann/,");
}

TEST(a_guess_between_columns_is_told_or_refused) {
    note.text[0] = '\0';
    read_text("1,Ann\n2,Bo\n");
    assert_string_equal(note.text, "");
    read_text("1,Ann,7B\n2,Bo,7B\n");
    assert_contains(note.text, "from column 2");
    assert_contains(read_text("Form,Kid\n7B,Ann\n7B,Bo\n"), "which column");
}

TEST(a_bad_row_is_named) {
    assert_contains(read_text("Name,Group\nAnn,A\n\n,B\n"), "line 4: A name has 1 to 32");
    assert_contains(read_text("Name\nZo\xeb\n"), "line 2 is not Unicode");
    assert_contains(read_text("Name\n\"Ann\n"), "never closed");
    assert_contains(read_text("Name\n"), "no names");
    assert_contains(read_text(""), "no names");
}

TEST(a_roster_has_its_limit) {
    assert_contains(read_text(repeat("Ann\n", MAX_ROSTER_ROWS + 1)), "at most 10000 rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_form_gives_the_same_people),
        CASE(a_guess_between_columns_is_told_or_refused),
        CASE(a_bad_row_is_named),
        CASE(a_roster_has_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
