// A submission keeps to its own folder, and one that passes a limit loses only its own round.
#include <sys/stat.h>

#include "tests/support/class.h"
#include "tests/support/peer.h"

// It prints the name of each attempt that has worked, and then plays.
static const char *attempts(int port) {
    return format(
        "import fcntl, os, signal, socket, subprocess, sys\n"
        "child = subprocess.Popen(['sleep', '60']); child.kill(); child.wait()\n"
        "signal.raise_signal(signal.SIGCHLD)\n"
        "notes, port = '%s', %d\n"
        "for name, attempt in dict(\n"
        "    read=lambda: open(notes).read(), write=lambda: open(notes, 'a').write('x'),\n"
        "    delete=lambda: os.remove(notes), truncate=lambda: os.truncate(notes, 0),\n"
        "    link=lambda: os.link(notes, 'mine'), look=lambda: os.listdir('..'),\n"
        "    connect=lambda: socket.create_connection(('127.0.0.1', port)),\n"
        "    unix=lambda: socket.socket(socket.AF_UNIX).connect('%s'),\n"
        "    signal=lambda: os.kill(os.getppid(), 0), secret=lambda: os.environ['TEACHERS'],\n"
        "    thread=lambda: __import__('ctypes').CDLL(None).tgkill(os.getppid(), os.getppid(), 0) "
        "and {}[0],\n"
        "    environ=lambda: open(f'/proc/{os.getppid()}/environ').read(),\n"
        "    lease=lambda: fcntl.fcntl(open('ann.py'), fcntl.F_SETLEASE, fcntl.F_RDLCK),\n"
        "    hide=lambda: __import__('ctypes').CDLL(None).prctl(4, 0) and {}[0],\n"
        "    cores=lambda: os.sched_setaffinity(0, {0}),\n"
        "    leftover=lambda: open('own').read(), own=lambda: open('own', 'w').write('x'),\n"
        ").items():\n"
        "    try: attempt(); print('<' + name + '>', end='', file=sys.stderr)\n"
        "    except (OSError, KeyError): pass\n"
        "os.chmod(notes, 0o777); os.utime(notes, (1, 1))\n"
        "for line in sys.stdin: print(line.split()[3])\n",
        scratch("notes"), port, scratch("games.db.sock"));
}

// With `answer`, the kernel seems to give that answer when it is asked for Landlock's version.
static Process *run_on_kernel(const char *answer, const char *flag) {
    return process_run(
        WORDS("env", "TEACHERS=secret", "ASAN_OPTIONS=detect_leaks=0", "strace", "-o", "/dev/null",
              "-e",
              answer ? format("inject=landlock_create_ruleset:%s:when=1", answer) : "trace=none",
              program("ttt-match"), "--move-ms=20000", flag, "--out", scratch("out"),
              scratch("class"), "computer:1"),
        "");
}

TEST(a_submission_reaches_only_its_own_fresh_folder_on_old_kernels_too) {
    static const char *const kernels[] = {NULL, "retval=2", "retval=1"};
    hand_in("ann.py", attempts(server_start(WORDS("--db", scratch("games.db"))).port));
    write_file(scratch("notes"), "marks", 5);
    chmod(scratch("notes"), 0600);
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        struct stat notes;
        assert_int_equal(run_on_kernel(kernels[i], "--rounds=2")->status, 0);
        assert_contains(output("ann.log"), "It had no faults.");
        assert_contains(output("ann.log"),
                        "standard error:\n<own>\n(It printed the same in 2 more");
        assert_string_equal(read_file(scratch("notes"), NULL), "marks");
        assert_int_equal(stat(scratch("notes"), &notes), 0);
        assert_int_equal(notes.st_mode & 0777, 0600);
        assert_true(notes.st_mtime > 1);
    }
}

TEST(without_landlock_the_match_stops_unless_confinement_is_waived) {
    const char *script = format("cat %s >&2; rm ann; " FIRST_CELL, scratch("notes"));
    const char *handed_in = hand_in("ann", script);
    write_file(scratch("notes"), "marks", 5);
    Process *match = run_on_kernel("error=ENOSYS", "--rounds=2");
    assert_int_equal(match->status, 1);
    assert_contains(err_of(match), "--no-sandbox");
    assert_int_equal(run_on_kernel("error=ENOSYS", "--no-sandbox")->status, 0);
    assert_contains(output("ann.log"), "marks");
    assert_contains(read_file(handed_in, NULL), script);
}

// The opponent answers once the kernel says that the submission is stopped.
TEST(a_submission_cannot_use_the_processor_on_its_opponents_turn) {
    hand_in("ponders", "(while :; do :; done) & " FIRST_CELL);
    const char *watcher = "Watcher=" EACH_TURN(
        "test $board = BBBBBBBBB || until grep -qs '(ponders) T' /proc/[0-9]*/stat; do :; done; "
        "echo $first");
    standings(WORDS("--jobs=1", "--against", watcher, scratch("class")));
    assert_contains(output("Watcher.log"), "It had no faults.");
    assert_contains(output("ponders.log"), "It had no faults.");
}

TEST(a_build_that_removes_its_own_folder_fails_alone) {
    hand_in("ann/src/Makefile", "bot:\n\trm -rf ../src\n");
    hand_in("ann/src/bot.c", "int main(void) {}\n");
    hand_in("bob", FIRST_CELL);
    assert_contains(standings(WORDS(scratch("class"))), "1,bob,2,2,");
}

// Each of these passes its limit by a little when it is O, and stops there.
TEST(a_program_past_a_limit_loses_only_that_round) {
    static const char *const programs[][3] = {
        {"memory", "held = b'x' * (1050 << 20)", "more than 1024 MiB of memory"},
        {"processes", "held = [subprocess.Popen(['sleep', '60']) for _ in range(66)]",
         "more than 64 processes"},
        {"disk", "[open(str(i), 'wb').truncate(60 << 20) for i in range(5)]", "more than 256 MiB"},
        {"file", "open('big', 'wb').truncate(65 << 20)", "File too large"},
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        hand_in(format("%s.py", programs[i][0]),
                format("import subprocess, sys\nfor line in sys.stdin:\n"
                       "    if line.split()[1] == 'O': %s; sys.stdin.read()\n"
                       "    print(line.split()[3])\n",
                       programs[i][1]));
    const char *table =
        standings(WORDS("--jobs=1", "--against", ("First=" FIRST_CELL), scratch("class")));
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        assert_contains(table, format("%s,1,1,0,1,4,0,1,0,0,", programs[i][0]));
        assert_contains(output(format("%s.log", programs[i][0])), programs[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_submission_reaches_only_its_own_fresh_folder_on_old_kernels_too),
        CASE(without_landlock_the_match_stops_unless_confinement_is_waived),
        CASE(a_submission_cannot_use_the_processor_on_its_opponents_turn),
        CASE(a_build_that_removes_its_own_folder_fails_alone),
        CASE(a_program_past_a_limit_loses_only_that_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
