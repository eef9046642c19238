// What ttt-match makes of a class, as course platforms and students pack it.
#include "tests/support/class.h"

#define PYTHON "import sys\nfor line in sys.stdin: print(line.split()[3])\n"
#define C_PLAYER                                           \
    "#include <stdio.h>\nint main(void) { char cell[9];\n" \
    "while (scanf(\"%*s %*s %*s %8s%*[^\\n]\", cell) == 1) puts(cell); }\n"

// Runs Python in the scratch folder. `pack` makes a zip file's bytes from names and contents.
static void python(const char *code) {
    Process *run = process_run(
        WORDS("python3", "-c",
              format("import io, os, sys, zipfile\nos.chdir(sys.argv[1]); player = sys.argv[2]\n"
                     "def pack(files):\n"
                     "    out = io.BytesIO()\n"
                     "    with zipfile.ZipFile(out, 'w', zipfile.ZIP_DEFLATED) as z:\n"
                     "        for name in files: z.writestr(name, files[name])\n"
                     "    return out.getvalue()\n"
                     "def save(data): open('class.zip', 'wb').write(data)\n%s",
                     code),
              scratch(""), PYTHON),
        "");
    REQUIRE(run->status == 0, "%s", err_of(run));
}

static void assert_has_played(const char *name) {
    assert_contains(output(format("%s.log", name)), "It had no faults.");
}

TEST(a_moodle_zip_with_zips_and_folders_inside_it) {
    python("m = '_assignsubmission_file'\n"
           "save(pack({f'Ann Lee_501{m}/hw.py': player, f'Ann Lee_502{m}_/a/b/hw.py': player,\n"
           "  f'Zoë_503{m}/hw.zip': pack({'hw/main.py': player, 'hw/x.py': '', '__MACOSX/._x.py': "
           "''}),\n"
           "  f'Bo_504{m}/essay.pdf': '', f'Cy_505{m}/hw.zip': 'damaged',\n"
           "  f'Di_506{m}/a.py': player, f'Di_506{m}/b.py': player, 'notes.txt': ''}))");
    Process *match = start_match(WORDS(scratch("class.zip")));
    assert_int_equal(process_wait(match), 0);
    assert_contains(out_of(match), "1,Ann Lee,8,8,0,2,16,0,0,0,0,501,80\n");
    assert_has_played("Ann Lee (502)");
    assert_has_played("Zoë");
    assert_contains(out_of(match), "Bo,0,0,0,10,0,10,0,0,0,504,0\n");
    assert_contains(output("Bo.log"), "has no program, only essay.pdf");
    assert_contains(output("Cy.log"), "hw.zip, that cannot be read");
    assert_contains(output("Di.log"), "such as a.py and b.py");
    assert_contains(err_of(match), "Left out notes.txt");
}

TEST(canvas_and_blackboard_files_get_their_own_names_back) {
    hand_in("leeann_501_9001_player.py", "import helper\n");
    hand_in("leeann_LATE_501_9002_helper-1.py", PYTHON);
    hand_in("Homework 3_bray_attempt_2026-03-01-10-00-00_player.py", "an earlier attempt");
    hand_in("Homework 3_bray_attempt_2026-03-02-10-00-00_player.c", C_PLAYER);
    hand_in("Homework 3_bray_attempt_2026-03-02-10-00-00.txt", "a receipt");
    assert_contains(
        standings(WORDS(scratch("class"))),
        "percent\n1,bray,1,1,0,1,1,0,0,0,0,bray,50\n1,leeann,1,1,0,1,1,0,0,0,0,501,50\n");
}

TEST(repositories_in_each_language_are_built_and_play) {
    static const char *const names[] = {"c", "cpp", "java", "js", "make", "windows", "compiles"};
    hand_in("c/src/main.c", C_PLAYER);
    hand_in("c/.git/config", "");
    hand_in("cpp/bot.cpp", C_PLAYER);
    hand_in("java/src/hw/Bot.java",
            "package hw;\npublic class Bot { public static void main(String[] a) {\n"
            "var in = new java.util.Scanner(System.in);\n"
            "while (in.hasNextLine()) System.out.println(in.nextLine().split(\" \")[3]); } }\n");
    hand_in("js/bot.js", "require('readline').createInterface({input: process.stdin})"
                         ".on('line', (line) => console.log(line.split(' ')[3]));\n");
    hand_in("make/Makefile", "bot: x.c\n\t$(CC) -o bot x.c\n");
    hand_in("make/x.c", C_PLAYER);
    write_file(hand_in("windows/run", ""), "#!/bin/sh\r\n" FIRST_CELL "\r\n",
               strlen("#!/bin/sh\r\n" FIRST_CELL "\r\n"));
    hand_in("compiles/run", "cc -o bot x.c && exec ./bot");
    hand_in("compiles/x.c", C_PLAYER);
    standings(WORDS("--against=computer:1", "--rounds=1", scratch("class")));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_has_played(names[i]);
}

TEST(the_program_is_found_among_what_students_also_hand_in) {
    static const char *const names[] = {"imports", "tool", "comment", "report", "windows"};
    hand_in("imports/main.py", "import player\n" PYTHON);
    hand_in("imports/player.py", "");
    hand_in("tool/setup.py", "");
    hand_in("tool/src/player.py", PYTHON);
    hand_in("comment/bot.c", "void think(void);\nvoid (*used)(void) = think;\n" C_PLAYER);
    hand_in("comment/think.c", "// called from main() each turn\nvoid think(void) {}\n");
    hand_in("report/Makefile", "report.pdf:\n\tno-such-latex\n");
    hand_in("report/bot.py", PYTHON);
    hand_in("windows/A.java", "\xef\xbb\xbf"
                              "class A {}\r\n");
    hand_in("windows/Bot.java",
            "// f\xfcr\r\npublic class Bot { public static void main(String[] a) {\r\n"
            "var in = new java.util.Scanner(System.in);\r\n"
            "while (in.hasNextLine()) System.out.println(in.nextLine().split(\" \")[3]); } }\r\n");
    hand_in("HW_1_p_smith_attempt_2026-03-01-10-00-00_a.py", PYTHON);
    hand_in("HW_1_r_smith_attempt_2026-03-02-10-00-00_a.py", PYTHON);
    hand_in("kim_7_9001_player.py", "an earlier version");
    hand_in("kim_7_9002_player-1.py", PYTHON);
    standings(WORDS("--against=computer:1", "--rounds=1", scratch("class")));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_has_played(names[i]);
    assert_has_played("p_smith");
    assert_has_played("r_smith");
    assert_has_played("kim");
}

TEST(backups_and_starter_code_give_way_and_the_log_says_what_was_chosen) {
    static const char *const names[] = {"copies", "starter", "mixed", "two"};
    hand_in("copies/player.c", "int think(void);\nint (*used)(void) = think;\n" C_PLAYER);
    hand_in("copies/think.c", "int think(void) { return 0; }\n");
    hand_in("copies/think_old.c", "int think(void) { return 1; }\n");
    hand_in("copies/player - Copy.c", "int main(void) { return 1; }\n");
    hand_in("starter/starter/player.py", "raise SystemExit\n");
    hand_in("starter/work/mine/player.py", PYTHON);
    hand_in("mixed/player.cpp", "int think(void);\nint (*used)(void) = think;\n" C_PLAYER);
    hand_in("mixed/think.c", "int think(void) { return 0; }\n");
    hand_in("two/player.py", PYTHON);
    hand_in("two/minimax.py", PYTHON);
    hand_in("two/course.py", "");
    hand_in("results/standings.csv", "");
    Process *match = start_match(WORDS("--against=computer:1", "--rounds=1", "--with",
                                       hand_in("course.py", ""), scratch("class")));
    assert_int_equal(process_wait(match), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_has_played(names[i]);
    assert_contains(output("two.log"), "minimax.py is not run");
    assert_contains(output("two.log"), "the course's course.py replaces its own");
    assert_contains(err_of(match), "results of an earlier match");
}

TEST(the_courses_c_library_serves_both_c_and_cpp) {
    const char *player = "#include \"lib.h\"\nvoid *(*used)(void) = think;\n" C_PLAYER;
    hand_in("c/player.c", player);
    hand_in("cpp/player.cpp", player);
    const char *header =
        hand_in("lib.h", "#ifdef __cplusplus\nextern \"C\"\n#endif\nvoid *think(void);\n");
    const char *source = hand_in("lib.c", "void *think(void) { int *new = 0; return new; }\n");
    standings(WORDS("--with", header, "--with", source, scratch("class")));
    assert_has_played("c");
    assert_has_played("cpp");
}

TEST(a_class_with_no_submission_is_refused) {
    hand_in("notes.txt", "");
    Process *match = start_match(WORDS(scratch("class"), "computer:1", "computer:2"));
    assert_int_equal(process_wait(match), 2);
    assert_contains(err_of(match), "holds no submission");
}

TEST(a_missing_interpreter_stops_the_match_before_it_begins) {
    hand_in("ann.py", PYTHON);
    Process *match = process_run(WORDS("env", "TTT_PYTHON=no-such-python", program("ttt-match"),
                                       scratch("class"), "computer:1"),
                                 "");
    assert_int_equal(match->status, 1);
    assert_contains(err_of(match), "ann needs Python, which this machine lacks");
}

TEST(only_the_courses_files_are_shared) {
    hand_in("random.py", "raise SystemExit\n");
    hand_in("ann.py", "import random, course\n");
    const char *table = standings(WORDS("--with", hand_in("course.py", PYTHON), scratch("class")));
    assert_has_played("ann");
    assert_lacks(table, "course");
}

TEST(names_that_are_not_utf8_stay_distinct_in_the_database_too) {
    python("save(pack({'Zo1/a.py': player, 'Zo2/a.py': player})"
           ".replace(b'Zo1/', b'Zo\\x89/').replace(b'Zo2/', b'Zo\\x82/'))");
    assert_contains(standings(WORDS("--db", scratch("games.db"), scratch("class.zip"))), " (2),1,");
    assert_contains(
        out_of(process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "export"), "")),
        " (2),");
}

TEST(a_zip_stays_in_its_place_and_within_its_limits) {
    python("save(pack({'ann/a.py': player, '../../ann/up.txt': '', os.getcwd() + '/root.txt': '',\n"
           "  'big/a.zip': pack({'zeros': bytes(257 << 20)}),\n"
           "  'many/a.zip': pack({f'{i}': '' for i in range(10001)}),\n"
           "  'deep/a.zip': pack({'b.zip': pack({'c.zip': pack({'a.py': player})})})}))");
    setenv("TMPDIR", scratch(""), 1);
    standings(WORDS(scratch("class.zip")));
    unsetenv("TMPDIR");
    assert_has_played("ann");
    assert_contains(output("big.log"), "more than 256 MiB");
    assert_contains(output("many.log"), "10000 entries");
    assert_contains(output("deep.log"), "has no program, only a.zip/b.zip/c.zip");
    assert_string_equal(out_of(process_run(WORDS("ls", scratch("")), "")),
                        "class.zip\ninput\nout\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_moodle_zip_with_zips_and_folders_inside_it),
        CASE(canvas_and_blackboard_files_get_their_own_names_back),
        CASE(repositories_in_each_language_are_built_and_play),
        CASE(the_program_is_found_among_what_students_also_hand_in),
        CASE(backups_and_starter_code_give_way_and_the_log_says_what_was_chosen),
        CASE(the_courses_c_library_serves_both_c_and_cpp),
        CASE(a_class_with_no_submission_is_refused),
        CASE(a_missing_interpreter_stops_the_match_before_it_begins),
        CASE(only_the_courses_files_are_shared),
        CASE(names_that_are_not_utf8_stay_distinct_in_the_database_too),
        CASE(a_zip_stays_in_its_place_and_within_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
