// The README's first screen, on an account that has never run ttt: in two terminals, and in each of
// the programs that people know as netcat.
#include "tests/support/tmux.h"

static const char *const x_wins[] = {"0,0", "1,0", "0,1", "1,1", "0,2"};

TEST(two_terminals_get_two_names_and_finish_a_series) {
    const Server server = server_start(NO_WORDS);
    open_terminal("Cat", "", server.port, "");
    see("Cat", "1 Quick match", "classic 3x3");
    KEYS("Cat", QUICK_MATCH);
    see("Cat", "Your name:");
    KEYS("Cat", "Cat", "Enter");
    see("Cat", "Waiting for an opponent", "You asked for 3x3", "nc 127.0.0.1");
    open_terminal("Dog", "", server.port, "");
    see("Dog", "Join  Cat");
    KEYS("Dog", QUICK_MATCH);
    see("Dog", "Cat is playing in another terminal.", "Your name:");
    KEYS("Dog", "Dog", "Enter");

    const bool cat_starts = strstr(see("Cat", "Round 1: ", " is X and starts"), "Cat is X") != NULL;
    const char *const order[] = {cat_starts ? "Cat" : "Dog", cat_starts ? "Dog" : "Cat"};
    for (size_t round = 0; round < 2; round++) {
        for (size_t ply = 0; ply < COUNT_OF(x_wins); ply++) {
            const char *mover = order[(round + ply) % 2];
            see(mover, "Your turn.");
            KEYS(mover, x_wins[ply], "Enter");
            see(mover, ply + 1 < COUNT_OF(x_wins) ? "'s turn." : "Another round? (y/n)");
        }
        if (round == 1) break;
        KEYS("Cat", "y");
        see("Dog", "Another round is offered.");
        KEYS("Dog", "y");
    }
    KEYS("Cat", "qy", "Enter");
    see("Cat", format("Final score: %s 1, %s 1, draws 0", order[0], order[1]));

    // Dog was the last name used, and is still running, so the next terminal is offered the other.
    open_terminal("third", "", server.port, "");
    see("third", "Public games");
    KEYS("third", QUICK_MATCH);
    see("third", "saved name: Cat.");
    KEYS("third", "Down");
    see("third", "Your name: Cat");
}

TEST(two_who_wait_for_different_boards_find_each_other) {
    const Server server = server_start(NO_WORDS);
    open_terminal("ann", "", server.port, "--name Ann --size 9 --k 5");
    see("ann", "You asked for 9x9, 5 in a row");
    open_terminal("bob", "", server.port, "--name Bob --size 3 --plain");
    see("bob", "to play Ann, who waits for 9x9");
    see("ann", "> Bob, who waits for 3x3");
    KEYS("ann", "Enter");
    see("ann", "Round 1", "3x3");
    see("bob", "Round 1");
}

TEST(a_game_that_has_just_gone_leaves_the_player_waiting) {
    const Server server = server_start(NO_WORDS);
    open_terminal("bob", "", server.port, "--name Bob --size 3 --plain");
    const char *code = format("%.6s", strstr(see("bob", "Waiting for an opponent"), "--join ") +
                                          strlen("--join "));
    KEYS("bob", "join AAAAAA", "Enter");
    see("bob", "There is no game AAAAAA");
    open_terminal("ann", "", server.port, format("--name Ann --join %s", code));
    see("bob", "Round 1");
}

TEST(an_enter_after_y_plays_no_move) {
    open_terminal("ann", "", 0, "--local --size 3 --name Ann");
    see("ann", "Second player's name:");
    KEYS("ann", "Bob", "Enter");
    see("ann", "'s turn.");
    KEYS("ann", "ry", "Enter");
    see("ann", "Another round?");
    KEYS("ann", "y", "Enter", "0,0", "Enter");
    see("ann", "Round 2");
    KEYS("ann", "C-c");
    see("ann", "0 X . .\n1 . . .");
}

static void assert_fits(const char *text) {
    for (; *text; text += strcspn(text, "\n"), text += *text == '\n')
        REQUIRE(*text != '#' || strcspn(text, "\r\n") < 80, "too wide: %.200s", text);
}

static void play_through(const char *netcat) {
    const Server server = server_start(NO_WORDS);
    const char *const *command = WORDS(netcat, "localhost", format("%d", server.port));
    Process *both[2];
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i] = process_start(command, NO_WORDS, NULL);
        expect_out(both[i], "# Welcome");
        process_type(both[i], "?\nHELP ALL\nHELP NEW\nNEW 3\n");
        expect_out(both[i], "OK NEW");
    }
    expect_out(both[0], "# Round 1");
    const size_t x = strstr(out_of(both[0]), "you=X") ? 0 : 1;
    for (size_t ply = 0; ply < COUNT_OF(x_wins); ply++) {
        expect_out(both[(x + ply) % 2], "# Your turn");
        process_type(both[(x + ply) % 2], format("%s\n", x_wins[ply]));
    }
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        expect_out(both[i], "for another round");
        process_type(both[i], "y\n");
    }
    expect_out(both[0], "# Round 2");
    process_type(both[0], "exit\n");
    expect_out(both[1], "# Final score");
    assert_fits(out_of(both[1]));
    size_t help_lines = 0;
    const char *end = strstr(out_of(both[1]), "OK HELP");
    for (const char *at = strstr(out_of(both[1]), "# NAME"); at < end; at++)
        help_lines += *at == '\n';
    assert_in_range(help_lines, 10, 22);
}

TEST(each_netcat_plays_a_series) {
    for (const char *const *name = WORDS("nc.openbsd", "nc.traditional", "ncat", "telnet"); *name;
         name++)
        play_through(*name);
}

// Telnet is left out, as it hangs up when its input ends.
TEST(each_netcat_answers_the_readmes_question) {
    const Server server = server_start(NO_WORDS);
    const char *recipe =
        strstr(read_file(SOURCE_DIR "/README.md", NULL), "$ printf ") + strlen("$ ");
    const char *pipe_end = strstr(recipe, "nc localhost 7333\n");
    const char *answer = pipe_end + strlen("nc localhost 7333\n");
    for (const char *const *name = WORDS("nc.openbsd", "nc.traditional", "ncat"); *name; name++) {
        const char *script =
            format("%.*s%s localhost %d", (int)(pipe_end - recipe), recipe, *name, server.port);
        assert_string_equal(out_of(process_run(WORDS("sh", "-c", script), "")),
                            format("%.*s", (int)(strstr(answer, "```") - answer), answer));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(two_terminals_get_two_names_and_finish_a_series),
        CASE(two_who_wait_for_different_boards_find_each_other),
        CASE(a_game_that_has_just_gone_leaves_the_player_waiting),
        CASE(an_enter_after_y_plays_no_move),
        CASE(each_netcat_plays_a_series),
        CASE(each_netcat_answers_the_readmes_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
