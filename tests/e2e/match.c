// ttt-match and ttt-client --bot, with programs that fail in every way that we know of.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/support/peer.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define EACH_TURN(body) "while read -r board mark k first rest; do " body "; done"
#define FIRST_CELL EACH_TURN("echo $first")

static const char *add_program(const char *name, const char *script) {
    mkdir(scratch("class"), 0700);
    const char *path = scratch(format("class/%s", name));
    const char *text = strstr(name, ".py") ? script : format("#!/bin/sh\n%s\n", script);
    write_file(path, text, strlen(text));
    chmod(path, strchr(name, '.') ? 0600 : 0700);
    return path;
}

static Process *start_match(const char *const *words) {
    return process_start(WORDS(program("ttt-match"), "--format=csv", "--out", scratch("out")),
                         words, NULL);
}

static const char *standings(const char *const *words) {
    Process *match = start_match(words);
    REQUIRE(process_wait(match) == 0, "%s", err_of(match));
    return out_of(match);
}

static const char *output(const char *name) {
    return read_file(scratch(format("out/%s", name)), NULL);
}

static void assert_has_ended(const char *pid_file) {
    char *pids = read_file(scratch(pid_file), NULL);
    do
        assert_int_equal(kill((pid_t)strtol(pids, &pids, 10), 0), -1);
    while (pids[strspn(pids, "\n")]);
}

TEST(each_fault_gets_its_column_and_its_log) {
    add_program("good", FIRST_CELL);
    add_program("=sum $(touch pwned)", FIRST_CELL);
    add_program("cheat", EACH_TURN("echo 9,9"));
    add_program("syntax.py", "def\n");
    add_program("unbuilt.c", "");
    add_program(".hidden", "");
    mkdir(scratch("class/team"), 0700);
    add_program("team/run", "test -f run || exit; " FIRST_CELL);
    const char *table = standings(WORDS("--move-ms=20000", scratch("class")));
    assert_string_equal(
        table, "rank,name,points,wins,draws,losses,tiebreak,no_start,crashed,too_slow,illegal\n"
               "1,'=sum $(touch pwned),8,8,0,2,24,0,0,0,0\n"
               "1,good,8,8,0,2,24,0,0,0,0\n"
               "1,team,8,8,0,2,24,0,0,0,0\n"
               "4,cheat,4,4,0,6,0,0,0,0,6\n"
               "5,syntax,0,0,0,10,0,0,10,0,0\n"
               "5,unbuilt,0,0,0,10,0,10,0,0,0\n");
    assert_contains(output("syntax.log"), "SyntaxError");
    assert_contains(
        output("cheat.log"),
        "played 9,9, which is off the board.\nttt-match: It was last sent: BBBBBBBBB X 3 0,0");
    assert_contains(output("rounds.csv"), "\ngood,team,");
    assert_contains(output("rounds.csv"), ",none,crashed no_start,");
}

TEST(a_crash_costs_one_round_and_a_missing_flush_gets_a_hint) {
    add_program("shaky",
                EACH_TURN("case $board in *X*) mkdir .once 2>&- && exit; esac; echo $first"));
    add_program("steady", FIRST_CELL);
    assert_contains(standings(WORDS("--rounds=6", "--move-ms=20000", scratch("class"))),
                    ",0,1,0,0\n");
    assert_contains(output("shaky.log"), "against steady is lost (crashed)");
    assert_contains(
        standings(WORDS("--move-ms=20", "--start-ms=0", "Mute=cat >/dev/null", "computer:1")),
        "Mute,0,0,0,2,0,0,0,2,0");
    assert_contains(output("Mute.log"), "flush=True");
}

TEST(no_flood_stalls_the_match_and_no_child_outlives_it) {
    add_program("daemon",
                "setsid sh -c 'echo $$; exec sleep 1000' | (read -r pid; echo $pid >>../pid) &\n"
                "until test -s ../pid; do :; done; " FIRST_CELL);
    add_program("noisy", "head -c 3000000 /dev/zero >&2; " FIRST_CELL);
    add_program("flood", "yes");
    add_program("hoarder", "exec head -c 70000000 /dev/zero >../big");
    const char *table = standings(WORDS("--move-ms=20000", scratch("class")));
    assert_contains(table, "noisy,5,5,0,1,");
    assert_contains(table, "flood,2,2,0,4,0,0,0,0,4");
    assert_has_ended("pid");
    assert_in_range(strlen(output("noisy.log")), 1 << 20, (1 << 20) + 200);
    assert_contains(output("hoarder.log"), "File size limit exceeded");
}

TEST(an_interrupt_stops_every_program_and_prints_the_results_so_far) {
    mkfifo(scratch("thinking"), 0600);
    add_program("slow", EACH_TURN("case $board in *X*) echo $$ >../pid; echo >../thinking; exec "
                                  "sleep 1000; esac; echo $first"));
    Process *match = start_match(
        WORDS("--move-ms=3600000", "--db", scratch("games.db"), scratch("class"), "computer:1"));
    process_run(WORDS("cat", scratch("thinking")), "");
    assert_int_equal(process_stop(match, SIGINT), 130);
    assert_contains(out_of(match), "1,slow,0,0,0,0");
    assert_has_ended("pid");
    assert_contains(
        out_of(process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "tournaments"),
                           "")),
        ",ttt-match,done,");
}

TEST(a_seed_repeats_a_match_whatever_the_jobs) {
    const char *rounds[3];
    for (int i = 0; i < 3; i++) {
        standings(WORDS("--size=5", "--k=4", "--opening=2", "--rounds=4",
                        i == 2 ? "--seed=8" : "--seed=7", i ? "--jobs=2" : "--jobs=1",
                        "--move-ms=20000", "computer:2", "computer:6", "computer:6",
                        format("%s/examples/player.py", SOURCE_DIR)));
        rounds[i] = output("rounds.csv");
    }
    assert_string_equal(rounds[0], rounds[1]);
    assert_string_not_equal(rounds[0], rounds[2]);
}

TEST(two_players_get_an_interval_and_a_wrong_lineup_is_refused) {
    assert_int_equal(
        process_run(
            WORDS("cc", "-o", scratch("player"), format("%s/examples/player.c", SOURCE_DIR)), "")
            ->status,
        0);
    const char *arena =
        "A=codingame:while read -r last && read -r count; do head=; for i in $(seq $count); do "
        "read -r cell; head=${head:-$cell}; done; echo $head hello; done";
    assert_contains(standings(WORDS("--move-ms=20000", arena, scratch("player"))), ",0,0,0,0\n");
    assert_lacks(output("rounds.csv"), "illegal");
    assert_contains(
        out_of(process_run(WORDS(program("ttt-match"), "--rounds=10", "computer:1", "false"), "")),
        "computer:1 scores 100.0% against false (95% interval: 72.2% to 100.0%).");
    assert_contains(
        err_of(process_run(WORDS(program("ttt-match"), "--opening=2", arena, "true"), "")),
        "opening");
    assert_contains(err_of(process_run(WORDS(program("ttt-match"), "computer:1"), "")),
                    "needs two players");
}

static Process *start_bot(Server server, const char *const *flags) {
    return process_start(WORDS("nohup", program("ttt-client"), format("127.0.0.1:%d", server.port),
                               "--size=4", "--computer=2", "--seed=5"),
                         flags, NULL);
}

TEST(a_bot_with_a_seed_repeats_and_its_trace_has_no_secret) {
    const Server server = server_start(NO_WORDS);
    const char *said[2];
    for (int i = 0; i < 2; i++) {
        // The program sends the client a hang-up, which nohup has it ignore.
        const char *hangs_up = "kill -HUP $(cut -d ' ' -f 4 /proc/$PPID/stat); " FIRST_CELL;
        Process *bot = start_bot(
            server, WORDS("--bot", format("Ann=%s", hangs_up), "--trace", scratch("trace")));
        assert_int_equal(process_wait(bot), 0);
        said[i] = out_of(bot);
    }
    assert_string_equal(said[0], said[1]);
    assert_contains(said[0], "Final score");
    const char *trace = read_file(scratch("trace"), NULL);
    assert_contains(trace, format("> LOGIN %s\n", repeat("*", 20)));
    assert_contains(trace, " token=****");
    assert_contains(trace, "< * END");
}

TEST(a_brain_may_start_slowly_and_save_at_the_end_but_must_exist) {
    const Server server = server_start(NO_WORDS);
    const char *brain =
        format("read -r start; sleep 2.5; echo OK; while read -r line; do case $line in "
               "BEGIN* | TURN*) echo pass ;; END*) echo; sleep 0.3; echo saved >%s; esac; done",
               scratch("data"));
    Process *bot = start_bot(server, WORDS("--brain", brain, "--move-ms=1"));
    assert_int_equal(process_wait(bot), 0);
    assert_contains(err_of(bot), "five in a row");
    assert_contains(err_of(bot), "said 'pass'");
    assert_string_equal(read_file(scratch("data"), NULL), "saved\n");
    bot = start_bot(server, WORDS("--brain", "./no-such-program", "--rounds=3"));
    assert_int_equal(process_wait(bot), 1);
    assert_contains(err_of(bot), "could not be run");
    assert_int_equal(process_wait(start_bot(server, WORDS("--bot", "computer:1"))), 2);
    bot = start_bot(server, WORDS("--brain", "a", "--bot", "b"));
    assert_int_equal(process_wait(bot), 2);
    assert_contains(err_of(bot), "ttt-match");
}

TEST(a_classmates_file_is_never_taken_for_a_python_module) {
    add_program("random.py", "raise SystemExit\n");
    add_program("ann.py",
                "import random, sys\nfor line in sys.stdin: print(line.split()[3], flush=True)\n");
    add_program("good", FIRST_CELL);
    mkdir(scratch("class/__MACOSX"), 0700);
    const char *table = standings(WORDS("--move-ms=20000", scratch("class")));
    assert_contains(table, ",ann,3,3,0,1,");
    assert_lacks(table, "MACOSX");
}

TEST(a_program_gets_the_plain_name_before_a_file_that_cannot_run) {
    add_program("ann.c", "");
    add_program("ann.py", read_file(SOURCE_DIR "/examples/player.py", NULL));
    const char *table = standings(WORDS("--move-ms=20000", scratch("class")));
    assert_contains(table, "\n1,ann,2,");
    assert_contains(table, "\n2,ann.c,0,");
}

TEST(a_gomocup_line_ends_in_crlf_except_with_the_brain_flag) {
    const Server server = server_start(NO_WORDS);
    const char *script = format("head -n 1 >%s", scratch("start"));
    process_wait(start_bot(server, WORDS("--brain", script)));
    assert_string_equal(read_file(scratch("start"), NULL), "START 4\n");
    process_wait(start_bot(server, WORDS("--bot", format("gomocup:%s", script))));
    assert_string_equal(read_file(scratch("start"), NULL), "START 4\r\n");
}

TEST(an_earlier_runs_files_are_no_players_and_outlast_a_refused_run) {
    add_program("ann", "echo thinking >&2; " FIRST_CELL);
    add_program("bob", FIRST_CELL);
    const char *folder = scratch("class");
    const char *const *words = WORDS(program("ttt-match"), "--format=csv", "--move-ms=20000",
                                     "--out", folder, "--db", scratch("class/games.db"), folder);
    const char *first = out_of(process_run(words, ""));
    const char *log = read_file(scratch("class/ann.log"), NULL);
    assert_contains(first, "1,bob,1,");
    assert_contains(log, "thinking");
    assert_string_equal(out_of(process_run(words, "")), first);
    assert_int_equal(process_wait(process_start(words, WORDS("--opening=8"), NULL)), 1);
    assert_string_equal(read_file(scratch("class/ann.log"), NULL), log);
}

TEST(rounds_are_listed_in_order_and_mere_repeats_are_called_that) {
    const char *ann = add_program("ann", FIRST_CELL);
    Process *match =
        start_match(WORDS("--rounds=4", "--move-ms=20000", ann, add_program("bob", FIRST_CELL)));
    process_wait(match);
    assert_contains(err_of(match), "The same two rounds were played each time");
    const char *rest = output("rounds.csv");
    for (int round = 1; round <= 4; round++) {
        const char *row = format(",%d,X_WIN", round);
        assert_contains(rest, row);
        rest = strstr(rest, row);
    }
    match = start_match(
        WORDS("--rounds=4", "--move-ms=20000", "--opening=2", "--seed=1", scratch("class")));
    process_wait(match);
    assert_lacks(err_of(match), "The same two rounds");
    match = start_match(WORDS("--move-ms=20000", ann, "./missing"));
    process_wait(match);
    assert_contains(err_of(match), "Is it there, compiled, and saved without Windows line ends?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_fault_gets_its_column_and_its_log),
        CASE(a_crash_costs_one_round_and_a_missing_flush_gets_a_hint),
        CASE(no_flood_stalls_the_match_and_no_child_outlives_it),
        CASE(an_interrupt_stops_every_program_and_prints_the_results_so_far),
        CASE(a_seed_repeats_a_match_whatever_the_jobs),
        CASE(two_players_get_an_interval_and_a_wrong_lineup_is_refused),
        CASE(a_bot_with_a_seed_repeats_and_its_trace_has_no_secret),
        CASE(a_brain_may_start_slowly_and_save_at_the_end_but_must_exist),
        CASE(a_classmates_file_is_never_taken_for_a_python_module),
        CASE(a_program_gets_the_plain_name_before_a_file_that_cannot_run),
        CASE(a_gomocup_line_ends_in_crlf_except_with_the_brain_flag),
        CASE(an_earlier_runs_files_are_no_players_and_outlast_a_refused_run),
        CASE(rounds_are_listed_in_order_and_mere_repeats_are_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
