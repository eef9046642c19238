// Rosters as spreadsheets save them.
#include <fcntl.h>
#include <unistd.h>

#include "tests/support/testing.h"
#include "tools/admin/roster.h"

static const char *note;
static ColumnChoice choice;

// "name/id," for each member, or the problem.
static const char *read_bytes(const char *bytes, size_t size) {
    Buffer members = {0};
    Problem problem;
    write_file(scratch("roster.csv"), bytes, size);
    const int fd = open(scratch("roster.csv"), O_RDONLY);
    Buffer notes = {0};
    const char *text =
        roster_read(fd, choice, &members, &notes, &problem) ? "" : format("%s", problem.text);
    note = format("%s", buffer_text(&notes));
    buffer_free(&notes);
    choice = (ColumnChoice){0};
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
        "No.,Name\n1,Zoë Adler\n2,Bo\n3,\n4,\n",
        "Nombre,Apellido(s),Correo\nZoë,Adler,z@example.org\nBo,,\n",
        "Nom;PRÉNOM\nAdler;Zoë\n;Bo\n",
        "Cognome,Nome\nAdler,Zoë\n,Bo\n",
        "Username,Name\npixelcat,Zoë Adler\nb,Bo\n",
        "Surname,Name\nAdler,Zoë Adler\n,Bo\n",
        "Name:,7B\nFirst,Last,Mark\nZoë,Adler,1\nBo,,2\n",
        "\"Form\ngroup\";Name\n7B;Zoë Adler\n7B;Bo\n",
        "Class 7\nName\nZoë Adler\nBo\nZoë Adler\n",
        "Last Name,First Name,Quiz\nDate,,3 Sep\nPoints,,10\n,,Manual\nAdler,Zoë,9\n,Bo,8\n",
        "Notes;Name\n\"two,\nlines\";\"Zoë\nAdler\"\n;Bo\n",
        "Class,Teacher name,Pupil's name\n7B,Mr Ng,Zoë Adler\n7B,Mr Ng,Bo\nTotal,2,\n",
        "Legal Surname,Legal Forename,Reg\nAdler,Zoë,7B\n,Bo,7B\n",
        "Student First Name,Student Last Name\n    Points Possible,\nZoë,Adler\nBo,\n",
    };
    static const char wide[] = "\xff\xfeZ\0o\0\xeb\0 \0A\0d\0l\0e\0r\0\r\0\n\0B\0o\0";
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_text(forms[i]), "Zoë Adler/,Bo/,");
    choice.encoding = "windows-1252";
    assert_string_equal(read_text("Zo\xeb Adler\nBo\n"), "Zoë Adler/,Bo/,");
    assert_string_equal(read_bytes(wide, sizeof wide - 1), "Zoë Adler/,Bo/,");
    assert_string_equal(read_text("Student ID,name\n007,\"Lee, Ann\"\n8,Bo\n"),
                        "Lee, Ann/007,Bo/8,");
    assert_string_equal(read_text("Name\nLee, Ann\n"), "Lee, Ann/,");
}

TEST(a_guess_between_columns_is_told_or_refused) {
    static const char *const refused[][2] = {
        {"Ann,Lee\nJames,Last\nBob,Ray\n", "no heading for the names is known"},
        {"1,Ann Lee,A\n2,Bo,B\n", "no heading for the names is known"},
        {"ID,Email\n1,ann@example.org\n", "no heading for the names is known"},
        {"REG_NO;FAMILY_NAME_OF_STUDENT;FIRST_NAME_OF_STUDENT\n1;Lee;Ann\n", "REG_NO"},
        {"Surname,Class\nLee,7B\n", "only one part of a name"},
        {"Voornaam;Tussenvoegsel;Achternaam\nAnn;van;Lee\n", "\"Tussenvoegsel\""},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_contains(read_text(refused[i][0]), refused[i][1]);
        assert_contains(read_text(refused[i][0]), "--name-column");
    }
    assert_string_equal(read_text("Name,Form,Email\nAnn,7B,a@example.org\n"), "Ann/,");
    assert_contains(note, "Left out: \"Form\", \"Email\"");
    assert_contains(read_text("Form,Kid\n7B,Ann\n7B,Bo\n"),
                    "column 2 (\"Kid\"). Say which hold the names with --name-column");
    assert_contains(read_text("Name,Group\nAnn,A\nAnn,B\n"), "lines 2 and 3 differ");
    assert_string_equal(read_text("Timestamp,What is your name?\n1/2/2026 10:00:00,Ann\n"),
                        "Ann/,");
    assert_contains(read_text("Timestamp,Who?\n1/2/2026 10:00:00,Ann\n"),
                    "no heading for the names");
    assert_string_equal(read_text("No,Pupil,Mark\n1,Ann,3\n,Average,3.5\n"), "Ann/,");
    assert_contains(read_text("id,Name\n1,Ann\n1,Bo\n"), "to both Ann and Bo");
    assert_contains(read_text("identifier,name\nAnn Lee,cat\nBob Ray,\n"),
                    "line 3 has no name. Fill it in, or delete the line. Or is the column wrong? "
                    "It has \"identifier\", \"name\"");
    assert_contains(read_text("No.,Name,Mail\n1,Ann,a\n2,,b\n"), "line 3 has no name");
}

TEST(a_bad_row_is_named) {
    assert_string_equal(read_text("Name,Group\nAnn,A\n\n,B\n"), "Ann/,");
    assert_contains(note, "Line 4 has no name");
    assert_string_equal(read_text(format("Name,%s\n%s\n", repeat("Quiz,", 900), repeat("é", 40))),
                        format("%s/,", repeat("é", 32)));
    assert_contains(note, "Line 2 has a name that is too long");
    read_text("First name,Surname\nAnn,\n");
    assert_contains(note, "Line 2 has only one part of a name: Ann");
    assert_contains(read_text("Name\nZo\xeb\n"), "line 2 is not UTF-8");
    assert_contains(read_text("Name\n\"Ann\n"), "never closed");
    assert_contains(read_text("Name\n"), "no names");
    assert_contains(read_text(""), "no names");
}

TEST(a_footer_and_a_stand_in_are_nobody) {
    assert_string_equal(read_text("Name\nAnn\n\"Student, Test\"\nTotal: 1\n"), "Ann/,");
}

TEST(a_roster_has_its_limit) {
    assert_string_equal(read_text(format("id,Name\n%s", repeat("1,Ann\n", MAX_ROSTER_PEOPLE + 1))),
                        "Ann/1,");
    Buffer many = {0};
    for (int i = 0; i <= MAX_ROSTER_PEOPLE; i++)
        buffer_printf(&many, "Ann %d\n", i);
    assert_contains(read_text(buffer_text(&many)), "at most 10000 people");
    buffer_free(&many);
}

TEST(columns_can_be_named_outright) {
    choice = (ColumnChoice){"imie, Nazwisko", "Nr", NULL};
    assert_string_equal(read_text("Klasa 7\nNr;Nazwisko;Imię\n4;Nowak;Ewa\n"), "Ewa Nowak/4,");
    choice = (ColumnChoice){"2,1", "3", NULL};
    assert_string_equal(read_text("Lee,Ann,7\nLast,James,8\n"), "Ann Lee/7,James Last/8,");
    choice = (ColumnChoice){"Name", NULL, NULL};
    assert_string_equal(read_text("Name:,Class 7\nName,ID,Mail\nAnn,1,a\n"), "Ann/1,");
    choice = (ColumnChoice){"1", "2", NULL};
    assert_string_equal(read_text("Name,Code\nAnn,7\n"), "Ann/7,");
    choice = (ColumnChoice){NULL, "Nr", NULL};
    assert_contains(read_text("Name,Code\nAnn,7\n"), "holds the ids with --id-column");
    choice = (ColumnChoice){"Kid", NULL, NULL};
    assert_contains(read_text("Name,Group\nAnn,A\n"),
                    "no column 'Kid'. It has \"Name\", \"Group\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_form_gives_the_same_people),
        CASE(a_guess_between_columns_is_told_or_refused),
        CASE(a_bad_row_is_named),
        CASE(a_footer_and_a_stand_in_are_nobody),
        CASE(a_roster_has_its_limit),
        CASE(columns_can_be_named_outright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
