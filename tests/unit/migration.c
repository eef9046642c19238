// Files of a released server are upgraded whole, or not at all.
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/faults.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

static void copy_fixture_file(const char *name, const char *suffix) {
    size_t size = 0;
    const char *bytes = read_file(format(SOURCE_DIR "/tests/fixtures/%s%s", name, suffix), &size);
    write_file(scratch(format("games.db%s", suffix)), bytes, size);
}

// What a killed server left: its games are in the log alone.
static void copy_killed_fixture(void) {
    copy_fixture_file("format-1-killed.db", "");
    copy_fixture_file("format-1-killed.db", "-wal");
}

static bool starts(void) {
    Rig rig = {.config = core_default_config(), .db_path = scratch("games.db")};
    Problem problem;
    const bool has_started = rig_start(&rig, &problem);
    rig_stop(&rig);
    return has_started;
}

static void assert_whole(void) {
    static const char *const exchanges[][2] = {
        {"RESUME 1d3acb199a1e91f80116b91301e758a7", "OK RESUME game=47M3H7 n=5 k=4 phase=waiting"},
        {"RESUME b1a0ef00b7fceea4a28d39664eea0d3f", "ERR BAD_TOKEN"},
        {"REPLAY 7JJYTG", "OK REPLAY count=1"},
        {"REPLAY 7NHZBQ", "OK REPLAY count=1"},
        {"RESUME 2e79d07bafa4601a22f6dbb31c2596d3",
         "OK RESUME round=2 moves=\"2,2 1,1\" x_name=Ann o_name=Bob o_wins=1"},
    };
    Rig rig = {.config = core_default_config(), .db_path = scratch("games.db")};
    Wire wire = {0};
    Problem problem;
    REQUIRE(rig_start(&rig, &problem) && rig_connect(&rig, &wire), "%s", problem.text);
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        wire_send(&wire, format("%s\n", exchanges[i][0]), strlen(exchanges[i][0]) + 1);
        rig_settle(&rig);
        const char *line = NULL;
        while ((line = wire_next_line(&wire)) && strchr("*#", line[0])) {
        }
        assert_line(line, exchanges[i][1]);
    }
    rig_stop(&rig);
    buffer_free(&wire.heard);
}

TEST(the_documented_query_works_after_the_upgrade) {
    copy_killed_fixture();
    assert_whole();
    sqlite3 *db = NULL;
    char **table = NULL;
    int rows = 0;
    sqlite3_open(scratch("games.db"), &db);
    sqlite3_get_table(db, "SELECT x_name, o_name, result, moves FROM rounds WHERE code = '7NHZBQ'",
                      &table, &rows, NULL, NULL);
    assert_int_equal(rows, 1);
    assert_string_equal(table[7], "0,0 1,0 0,1 1,1 0,2");
    sqlite3_free_table(table);
    sqlite3_close(db);
}

TEST(a_full_disk_at_any_write_loses_nothing) {
    long nth = 0;
    for (bool has_struck = true; has_struck; tidy_up(NULL)) {
        copy_killed_fixture();
        faults_plan(FAULT_WRITE, ++nth);
        starts();
        has_struck = faults_have_struck();
        faults_plan(FAULT_WRITE, 0);
        assert_whole();
    }
    assert_true(nth > 5);
}

TEST(a_kill_at_any_write_loses_nothing) {
    long nth = 0;
    for (int status = 1; status != 0; tidy_up(NULL)) {
        copy_killed_fixture();
        nth++;
        if (fork() == 0) {
            faults_plan(FAULT_KILL, nth);
            _exit(!starts());
        }
        wait(&status);
        assert_true(status == 0 || WIFSIGNALED(status));
        assert_whole();
    }
    assert_true(nth > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_documented_query_works_after_the_upgrade),
        CASE(a_full_disk_at_any_write_loses_nothing),
        CASE(a_kill_at_any_write_loses_nothing),
    };
    faults_install();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
