// What is written about the programs agrees with the programs, and the examples and tools run.
#include <ctype.h>

#include "server/core/context/errors.h"
#include "tests/support/peer.h"

static const char *source(const char *path) {
    return read_file(format(SOURCE_DIR "/%s", path), NULL);
}

static int by_spelling(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// The different words that follow the marker anywhere in the text, sorted, a line each.
static const char *words_after(const char *marker, const char *letters, const char *text) {
    const char *words[512];
    size_t count = 0;
    while ((text = strstr(text, marker))) {
        text += strlen(marker);
        const int length = (int)strspn(text, letters);
        if (length > 0 && isalpha(*text) && !isalpha(text[length]))
            words[count++] = format("%.*s\n", length, text);
    }
    qsort(words, count, sizeof *words, by_spelling);
    const char *all = "";
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(words[i], words[i - 1]) != 0) all = format("%s%s", all, words[i]);
    REQUIRE(count > 0, "nothing follows \"%s\"", marker);
    return all;
}

#define FLAG_LETTERS "abcdefghijklmnopqrstuvwxyz-"
#define VERB_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"

TEST(help_man_pages_and_completions_have_the_same_flags) {
    for (const char *const *name = WORDS("ttt-server", "ttt-client", "ttt-admin", "ttt-match");
         *name; name++) {
        const char *flags = words_after("\n  --", FLAG_LETTERS,
                                        out_of(process_run(WORDS(program(*name), "--help"), "")));
        assert_string_equal(
            words_after("\n*--", FLAG_LETTERS, source(format("packaging/man/%s.6.scd", *name))),
            flags);
        assert_string_equal(
            words_after("\"--", FLAG_LETTERS,
                        read_file(format(BUILD_DIR "/packaging/%s.zsh", *name), NULL)),
            flags);
        assert_string_equal(
            words_after(" -l ", FLAG_LETTERS,
                        read_file(format(BUILD_DIR "/packaging/%s.fish", *name), NULL)),
            flags);
        const char *script =
            format(". '" BUILD_DIR "/packaging/%s.bash'; COMP_WORDS=(x --); COMP_CWORD=1; "
                   "_%s; echo \"${COMPREPLY[@]}\"",
                   *name, *name);
        assert_string_equal(
            words_after("--", FLAG_LETTERS, out_of(process_run(WORDS("bash", "-c", script), ""))),
            flags);
        assert_string_equal(out_of(process_run(WORDS(program(*name), "--version"), "")),
                            format("%s %s\n", *name, TTT_VERSION));
    }
}

static const char *section(const char *heading) {
    const char *start = strstr(source("protocol.md"), format("\n## %s\n", heading));
    REQUIRE(start, "protocol.md has no section %s", heading);
    return format("%.*s", (int)(strstr(start + 1, "\n## ") - start), start);
}

TEST(help_and_the_protocol_manual_have_the_same_commands_and_options) {
    Peer *peer = peer_dial(server_start(NO_WORDS).port);
    peer_send(peer, "HELLO 1\nHELP ALL\nHELP NEW\nQUIT");
    const char *help = peer_read_all(peer);
    const char *verbs = format("%s%s%s%s", section("Commands"), section("Players"),
                               section("Stepping away"), section("Tournaments"));
    assert_string_equal(words_after("\n| `", VERB_LETTERS, verbs),
                        words_after("\n# ", VERB_LETTERS, help));
    assert_string_equal(words_after("\n| `", FLAG_LETTERS, section("Commands")),
                        words_after("\n# ", FLAG_LETTERS, help));
}

TEST(the_clients_help_begins_with_the_first_flags_and_ends_with_the_solver) {
    const char *help = out_of(process_run(WORDS(program("ttt-client"), "--help"), ""));
    const char *first = strstr(help, "To start with:");
    assert_string_equal(words_after("\n  --", FLAG_LETTERS,
                                    format("%.*s", (int)(strstr(first, "\n\n") - first), first)),
                        "computer\ninvite\njoin\nname\nsize\n");
    assert_lacks(strstr(help, "The solver"), ":\n  --state");
}

TEST(the_protocol_manual_has_every_error_code) {
    const char *codes = "";
    for (int code = 0; code < ERROR_COUNT; code++)
        codes = format("%s %s", codes, error_words[code]);
    assert_string_equal(words_after("\n| `", VERB_LETTERS, section("Errors")),
                        words_after(" ", VERB_LETTERS, codes));
}

TEST(the_example_bot_plays_a_series) {
    const Server server = server_start(NO_WORDS);
    const char *const *command = WORDS("python3", format("%s/examples/bot.py", SOURCE_DIR),
                                       "127.0.0.1", format("%d", server.port));
    Process *first = process_start(command, NO_WORDS, NULL);
    Process *second = process_start(command, NO_WORDS, NULL);
    assert_string_equal(expect_out(first, "round 5, as ") + 1,
                        expect_out(second, "round 5, as ") + 1);
    assert_string_equal(err_of(first), "");
    server_stop(server);
    expect_err(first, "Reconnecting...");
}

TEST(the_example_bot_plays_ultimate_and_stops_on_an_error) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    const char *const *admin = WORDS(program("ttt-admin"), "--db", scratch("games.db"));
    const char *const *bot =
        WORDS("python3", (SOURCE_DIR "/examples/bot.py"), "127.0.0.1", format("%d", server.port));
    Process *opening = process_start(
        admin, WORDS("tournament", "ultimate", "pause=0", "format=arena", "minutes=9"), NULL);
    assert_int_equal(process_wait(opening), 0);
    const char *code = format("%.6s", out_of(opening));
    assert_int_equal(process_wait(process_start(admin, WORDS("begin", code), NULL)), 0);
    process_start(bot, WORDS(code), NULL);
    expect_out(process_start(bot, WORDS(code), NULL), "round 2, as ");
    Process *lost = process_start(bot, WORDS("nonsense"), NULL);
    assert_int_equal(process_wait(lost), 1);
    assert_contains(err_of(lost), "NO_SUCH_TOURNAMENT");
    assert_contains(out_of(process_run(WORDS(admin[0], admin[1], admin[2], "status"), "")),
                    "ultimate");
}

TEST(the_benchmark_plays_the_server_and_the_baseline_and_notices_wrong_answers) {
    const char *bench = BUILD_DIR "/ttt-bench";
    const Server server = server_start(WORDS("--log-level", "error"));
    Process *baseline = process_start(WORDS(BUILD_DIR "/ttt-baseline"), WORDS("4"), NULL);
    const char *baseline_port = expect_out(baseline, "127.0.0.1:");
    Process *paced = process_start(WORDS(bench, "--games=5", "--seconds=1", "--rate=500", "--port"),
                                   WORDS(format("%d", server.port)), NULL);
    assert_contains(
        out_of(process_run(
            WORDS(bench, "--games=5", "--seconds=1", "--size=4", "--port", baseline_port), "")),
        "p99_us=");
    assert_int_equal(process_wait(paced), 0);
    assert_contains(
        err_of(process_run(WORDS(bench, "--games=5", "--size=3", "--port", baseline_port), "")),
        "a wrong position");
}

TEST(the_server_reads_the_history_that_the_benchmark_makes_up) {
    const char *db = scratch("history.db");
    server_stop(server_start(WORDS("--db", db)));
    Process *filler = process_run(
        WORDS("python3", format("%s/tests/bench/history.py", SOURCE_DIR), db, "200", "1000"), "");
    assert_string_equal(err_of(filler), "");

    const Server server = server_start(WORDS("--db", db));
    Peer *peer = peer_connect(server, OVER_TCP);
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_ask(peer, format("LOGIN %032x", 1), "OK LOGIN player=p1");
    peer_ask(peer, "GAMES", "OK GAMES count=50");
    peer_ask(peer, "RANKING 3", "OK RANKING count=100");
    peer_send(peer, "PLAYER p3");
    peer_expect(peer, "* RATING n=3 k=3");
    peer_expect(peer, "OK PLAYER your_wins=3 your_losses=2");
    server_stop(server);
}

// Returns the page's blocks of code in that language, one after another.
static const char *blocks_of(const char *path, const char *language, const char *between) {
    const char *fence = format("\n```%s\n", language);
    const char *all = "";
    for (const char *at = source(path); (at = strstr(at, fence));) {
        at += strlen(fence);
        all = format("%s%.*s%s", all, (int)(strstr(at, "```") - at), at,
                     strstr(at, "ttt-admin begin") == at ? between : "");
    }
    return all;
}

// Runs them in the scratch folder, with the flags that lead to the test's own server.
static void run_guide(Server server, const char *before, const char *script) {
    const char *prelude =
        format("cd '%s'; ttt-match() { '%s' --move-ms 20000 \"$@\"; }; ttt-admin() { '%s' --db "
               "games.db \"$@\"; }\n"
               "ttt-client() { case $1 in -*) set -- 127.0.0.1:%d \"$@\"; esac; '%s' \"$@\"; }\n",
               scratch(""), program("ttt-match"), program("ttt-admin"), server.port,
               program("ttt-client"));
    Process *shell =
        process_run(WORDS("bash", "-ec", format("%s%s\n%s", prelude, before, script)), "");
    REQUIRE(shell->status == 0, "%s", err_of(shell));
}

TEST(both_paths_of_the_teachers_guide_work_as_written) {
    const Server server = server_start(
        WORDS("--db", scratch("games.db"), "--web-port", "0", "--members-only", "--no-forget"));
    run_guide(server,
              "mkdir class; for to in class/ann.py class/bob.py .; do cp '" SOURCE_DIR
              "/examples/player.py' $to; done; python3 -m zipfile -c moodle.zip class\n"
              "printf 'id,Name\\ns1,Zoë\\ns2,\"Lee, Ann\"\\n' >class.csv",
              blocks_of("docs/class.md", "sh", "wait; ttt-admin add Late\n"));
    assert_contains(read_file(scratch("results/standings.csv"), NULL), ",ann,");
    const char *standings = read_file(scratch("standings.csv"), NULL);
    assert_contains(standings,
                    "\xef\xbb\xbfrank,name,player,points,wins,draws,losses,tiebreak,id\n1,");
    assert_contains(standings, "\n,Late,p3,,,,,,\n");
    assert_contains(read_file(scratch("rounds.csv"), NULL), "\"Lee, Ann\",Zoë");
}

TEST(the_students_page_works_as_written) {
    const char *player = blocks_of("docs/students.md", "python", "");
    write_file(scratch("player.py"), player, strlen(player));
    run_guide(server_start(NO_WORDS), "", blocks_of("docs/students.md", "sh", ""));
    assert_contains(read_file(scratch("results/player.log"), NULL), "It had no faults.");
    assert_contains(read_file(scratch("trace.txt"), NULL), "< OK MOVE");
    assert_contains(out_of(process_run(
                        WORDS("python3", format("%s/examples/bot.py", SOURCE_DIR), "--help"), "")),
                    "HOST");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(help_man_pages_and_completions_have_the_same_flags),
        CASE(help_and_the_protocol_manual_have_the_same_commands_and_options),
        CASE(the_clients_help_begins_with_the_first_flags_and_ends_with_the_solver),
        CASE(the_protocol_manual_has_every_error_code),
        CASE(the_example_bot_plays_a_series),
        CASE(the_example_bot_plays_ultimate_and_stops_on_an_error),
        CASE(the_benchmark_plays_the_server_and_the_baseline_and_notices_wrong_answers),
        CASE(the_server_reads_the_history_that_the_benchmark_makes_up),
        CASE(both_paths_of_the_teachers_guide_work_as_written),
        CASE(the_students_page_works_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
