// ttt-match and ttt-client --bot, with programs that fail in every way that we know of.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/support/class.h"
#include "tests/support/peer.h"

static void assert_has_ended(const char *pid_file) {
    char *pids = read_file(scratch(pid_file), NULL);
    do
        assert_int_equal(kill((pid_t)strtol(pids, &pids, 10), 0), -1);
    while (pids[strspn(pids, "\n")]);
}

TEST(each_fault_gets_its_column_and_its_log) {
    hand_in("good", FIRST_CELL);
    hand_in("=sum $(touch pwned)", FIRST_CELL);
    hand_in("cheat", EACH_TURN("echo 9,9"));
    hand_in("syntax.py", "def\n");
    hand_in("unbuilt.c", "");
    hand_in(".hidden", "");
    hand_in("team/run", "test -f run || exit; " FIRST_CELL);
    assert_string_equal(
        standings(WORDS(scratch("class"))),
        "rank,name,points,wins,draws,losses,tiebreak,no_start,crashed,too_slow,illegal,id,percent\n"
        "1,'=sum $(touch pwned),8,8,0,2,16,0,0,0,0,,80\n"
        "1,good,8,8,0,2,16,0,0,0,0,,80\n"
        "1,team,8,8,0,2,16,0,0,0,0,,80\n"
        "4,cheat,0,0,0,10,0,0,0,0,10,,0\n"
        "4,syntax,0,0,0,10,0,0,10,0,0,,0\n"
        "4,unbuilt,0,0,0,10,0,10,0,0,0,,0\n");
    assert_contains(output("syntax.log"), "SyntaxError");
    assert_contains(output("unbuilt.log"), "main");
    assert_contains(output("cheat.log"),
                    "played 9,9, which is off the board.\n  It was last sent: BBBBBBBBB X 3 0,0");
    assert_contains(output("good.log"),
                    "Run with: ./good\n\nScore: 8 of 10 (8 won, 0 drawn, 2 lost)");
    assert_contains(output("good.log"), "One round that it lost:");
    assert_contains(output("rounds.csv"), "\ngood,team,");
    assert_contains(output("rounds.csv"), ",none,crashed no_start,");
}

TEST(a_crash_costs_its_round_and_is_told_once_and_stored) {
    hand_in("shaky", EACH_TURN("test $mark = O && echo oops >&2 && exit; echo $first"));
    hand_in("steady", FIRST_CELL);
    assert_contains(standings(WORDS("--rounds=6", "--db", scratch("games.db"), scratch("class"))),
                    "shaky,3,3,0,3,");
    const char *log = output("shaky.log");
    assert_contains(log, "Rounds lost as crashed: 3.\n  In round 2 against steady, it ended");
    assert_contains(log, "oops\n(It printed the same in 2 more runs.)");
    const char *rows =
        out_of(process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "export"), ""));
    assert_contains(rows, ",fault\n");
    assert_contains(rows, ",crashed\n");

    Peer *peer = peer_connect(server_start(WORDS("--db", scratch("games.db"))), OVER_TCP);
    const char *code = out_of(process_run(
        WORDS(
            "python3", "-c",
            ("import sqlite3, sys\n"
             "print(*sqlite3.connect(sys.argv[1]).execute('SELECT code FROM rounds').fetchone())"),
            scratch("games.db")),
        ""));
    peer_send(peer, format("REPLAY %.6s", code));
    peer_expect(peer, "* ROUND round=1 reason=line");
    assert_lacks(peer_expect(peer, "* ROUND round=2 fault=crashed"), "clock");
}

TEST(a_silent_program_is_too_slow_and_one_that_never_flushes_plays) {
    assert_contains(
        standings(WORDS("--move-ms=20", "--start-ms=0", "Mute=cat >/dev/null", "computer:1")),
        "Mute,0,0,0,2,0,0,0,2,0");
    hand_in("ann.py", "import sys\nfor line in sys.stdin: print(line.split()[3])\n");
    hand_in("bob.c", "#include <stdio.h>\nint main(void) { char cell[9];\n"
                     "while (scanf(\"%*s %*s %*s %8s%*[^\\n]\", cell) == 1) puts(cell); }\n");
    assert_contains(standings(WORDS(scratch("class"))),
                    "1,ann,1,1,0,1,1,0,0,0,0,,50\n1,bob,1,1,0,1,1,0,0,0,0,");
}

TEST(no_flood_stalls_the_match_and_no_child_outlives_it) {
    const char *daemon =
        format("Daemon=setsid sh -c 'echo $$; exec sleep 1000' | (read -r pid; echo $pid >>%s) &\n"
               "until test -s %s; do :; done; " FIRST_CELL,
               scratch("pid"), scratch("pid"));
    hand_in("noisy", "head -c 3000000 /dev/zero >&2; " FIRST_CELL);
    hand_in("flood", "yes");
    const char *table = standings(WORDS(scratch("class"), daemon));
    assert_contains(table, "noisy,3,3,0,1,");
    assert_contains(table, "flood,0,0,0,4,0,0,0,0,4");
    assert_has_ended("pid");
    assert_in_range(strlen(output("noisy.log")), 1 << 20, (1 << 20) + 1000);
}

TEST(an_interrupt_stops_every_program_and_prints_the_results_so_far) {
    mkfifo(scratch("thinking"), 0600);
    const char *slow =
        format("slow=" EACH_TURN("test $mark = O && echo $$ >%s && echo >%s && exec sleep 1000; "
                                 "echo $first"),
               scratch("pid"), scratch("thinking"));
    Process *match =
        start_match(WORDS("--move-ms=3600000", "--db", scratch("games.db"), slow, "computer:1"));
    process_run(WORDS("cat", scratch("thinking")), "");
    assert_contains(output("rounds.csv"), "\nslow,computer:1,1,");
    assert_int_equal(process_stop(match, SIGINT), 130);
    assert_contains(out_of(match), ",slow,");
    assert_has_ended("pid");
    assert_contains(
        out_of(process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "tournaments"),
                           "")),
        ",\"ttt-match, stopped early\",done,");
    assert_lacks(out_of(match), ",100\n"); // nobody has a percent yet
}

TEST(a_seed_repeats_a_match_whatever_the_jobs) {
    const char *rounds[3];
    for (int i = 0; i < 3; i++) {
        standings(WORDS("--size=5", "--k=4", "--opening=2", "--rounds=4",
                        i == 2 ? "--seed=8" : "--seed=7", i ? "--jobs=2" : "--jobs=1",
                        "--move-ms=20000", "computer:2", "computer:6", "computer:6",
                        format("%s/examples/player.py", SOURCE_DIR)));
        rounds[i] = out_of(process_run(WORDS("sort", scratch("out/rounds.csv")), ""));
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
    assert_contains(standings(WORDS(arena, scratch("player"))), ",0,0,0,0,,");
    assert_lacks(output("rounds.csv"), "illegal");
    // Its cells come shuffled, so two of its kind do not repeat one round.
    Process *twins = start_match(WORDS("--rounds=8", "--seed=1", arena, arena));
    assert_int_equal(process_wait(twins), 0);
    assert_lacks(err_of(twins), "The same two rounds");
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
        format("gomocup:read -r start; sleep 2.5; echo OK; while read -r line; do case $line in "
               "BEGIN* | TURN*) echo pass ;; END*) echo; sleep 0.3; echo saved >%s; esac; done",
               scratch("data"));
    Process *bot = start_bot(server, WORDS("--bot", brain, "--move-ms=1"));
    assert_int_equal(process_wait(bot), 0);
    assert_contains(err_of(bot), "five in a row");
    assert_contains(err_of(bot), "said 'pass'");
    assert_string_equal(read_file(scratch("data"), NULL), "saved\n");
    bot = start_bot(server, WORDS("--bot", "gomocup:./no-such-program", "--rounds=3"));
    assert_int_equal(process_wait(bot), 1);
    assert_contains(err_of(bot), "could not be run");
    assert_int_equal(process_wait(start_bot(server, WORDS("--bot", "computer:1"))), 2);
    bot = start_bot(server, WORDS("--bot", "a", "--bot", "b"));
    assert_int_equal(process_wait(bot), 2);
    assert_contains(err_of(bot), "ttt-match");
}

TEST(a_gomocup_program_gets_lf_and_may_use_all_the_time_that_it_is_told) {
    const char *brain =
        format("Slow=gomocup:head -n 1 >%s; echo OK; while read -r line; do case $line in "
               "BEGIN) sleep 0.05; echo 0,0 ;; TURN*) exit; esac; done",
               scratch("start"));
    assert_contains(standings(WORDS("--move-ms=10", "--rounds=1", brain, "computer:1")),
                    "Slow,0,0,0,1,0,0,1,0,0,");
    assert_contains(output("rounds.csv"), "crashed,\"0,0 ");
    assert_string_equal(read_file(scratch("start"), NULL), "START 3\n");
}

TEST(a_gauntlet_grades_alike_and_a_test_of_strength_stops_early) {
    hand_in("ann", FIRST_CELL);
    hand_in("bob", FIRST_CELL);
    const char *table = standings(WORDS("--against=computer:2", "--rounds=6", scratch("class")));
    const char *ann = strstr(table, ",ann,") + strlen(",ann,");
    assert_contains(table, format(",bob,%.*s", (int)strcspn(ann, "\n"), ann));
    assert_lacks(output("rounds.csv"), "ann,bob");
    Process *match =
        start_match(WORDS("--sprt=0,50", "--seed=1", "--format=json", "computer:4", "computer:1"));
    assert_int_equal(process_wait(match), 0);
    assert_contains(err_of(match), "accepts that computer:4 is 50 Elo stronger");
    assert_contains(out_of(match), "\"elo_low\": ");
}

TEST(the_runners_own_limits_cost_nobody_a_round) {
    for (int i = 0; i < 8; i++)
        hand_in(format("pupil%d", i), FIRST_CELL);
    const char *script =
        "ulimit -n $1; exec \"$0\" --jobs 12 --move-ms 20000 --out \"$2/out\" \"$2/class\"";
    assert_int_equal(
        process_run(WORDS("sh", "-c", script, program("ttt-match"), "80", scratch("")), "")->status,
        0);
    assert_lacks(output("rounds.csv"), "no_start");
    Process *match =
        process_run(WORDS("sh", "-c", script, program("ttt-match"), "40", scratch("")), "");
    assert_int_equal(match->status, 1);
    assert_contains(err_of(match), "ulimit -n");
}

TEST(an_earlier_runs_files_are_no_players_and_outlast_a_refused_run) {
    hand_in("ann", "echo thinking >&2; " FIRST_CELL);
    hand_in("bob", FIRST_CELL);
    const char *folder = scratch("class");
    const char *const *words = WORDS(program("ttt-match"), "--format=csv", "--move-ms=20000",
                                     "--out", folder, "--db", scratch("class/games.db"), folder);
    const char *first = out_of(process_run(words, ""));
    const char *log = read_file(scratch("class/ann.log"), NULL);
    assert_contains(first, "1,bob,1,");
    assert_contains(log, "thinking");
    assert_string_equal(out_of(process_run(words, "")), first);
    assert_int_equal(process_wait(process_start(words, WORDS("--opening=8"), NULL)), 2);
    assert_string_equal(read_file(scratch("class/ann.log"), NULL), log);
}

TEST(rounds_are_listed_in_order_and_mere_repeats_are_called_that) {
    const char *ann = hand_in("ann", FIRST_CELL);
    Process *match = start_match(WORDS("--rounds=4", ann, hand_in("bob", FIRST_CELL)));
    process_wait(match);
    assert_contains(err_of(match), "The same two rounds were played each time");
    const char *rest = output("rounds.csv");
    for (int round = 1; round <= 4; round++) {
        const char *row = format(",%d,X_WIN", round);
        assert_contains(rest, row);
        rest = strstr(rest, row);
    }
    match = start_match(WORDS("--rounds=4", "--opening=2", "--seed=1", scratch("class")));
    process_wait(match);
    assert_lacks(err_of(match), "The same two rounds");
    match = start_match(WORDS(ann, "./missing"));
    process_wait(match);
    assert_contains(err_of(match), "Is it there, compiled, and saved without Windows line ends?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_fault_gets_its_column_and_its_log),
        CASE(a_crash_costs_its_round_and_is_told_once_and_stored),
        CASE(a_silent_program_is_too_slow_and_one_that_never_flushes_plays),
        CASE(no_flood_stalls_the_match_and_no_child_outlives_it),
        CASE(an_interrupt_stops_every_program_and_prints_the_results_so_far),
        CASE(a_seed_repeats_a_match_whatever_the_jobs),
        CASE(two_players_get_an_interval_and_a_wrong_lineup_is_refused),
        CASE(a_bot_with_a_seed_repeats_and_its_trace_has_no_secret),
        CASE(a_brain_may_start_slowly_and_save_at_the_end_but_must_exist),
        CASE(a_gomocup_program_gets_lf_and_may_use_all_the_time_that_it_is_told),
        CASE(a_gauntlet_grades_alike_and_a_test_of_strength_stops_early),
        CASE(the_runners_own_limits_cost_nobody_a_round),
        CASE(an_earlier_runs_files_are_no_players_and_outlast_a_refused_run),
        CASE(rounds_are_listed_in_order_and_mere_repeats_are_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
