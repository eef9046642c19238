// The full-screen client in a real terminal: tmux types into it, and reads the screen back.
#include <signal.h>

#include "tests/support/tmux.h"

TEST(a_whole_series_from_the_start_page_by_keys) {
    const Server server = server_start(NO_WORDS);
    open_terminal("ann", "", server.port, "");
    see("ann", "Public games (0)");
    KEYS("ann", "Tab", "Down", "Left", "Down", "Right", "Down", "Left", "1", "Anx", "BSpace", "n",
         "Enter");
    see("ann", "Waiting for an opponent");
    open_terminal("bob", "", server.port, "--name Bob");
    see("bob", "Join  Ann", "4x4, 3 in a row");
    KEYS("bob", "Up", "Enter");
    const bool ann_starts = strstr(see("ann", "Round 1: ", " is X and starts"), "Ann is X") != NULL;
    const char *x = ann_starts ? "ann" : "bob";
    const char *o = ann_starts ? "bob" : "ann";
    await_state("ann", "bell=#{window_bell_flag}", "bell=1");

    const char *const moves[] = {"jk\r\r", "0,0\r", "k \r", " ", "l\r\r", "jj \r"};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const char *mover = i == 0 || i == 2 || i == 5 ? x : o;
        see(mover, i == 4 ? "That space is already taken!" : "Your turn.");
        KEYS(mover, moves[i]);
        if (i != 3 && i != 5) see(mover, "'s turn.");
    }
    see(o, " wins!");
    KEYS(o, "a");
    see(x, "Another round is offered");
    KEYS(x, "y");
    see(o, "Round 2");
    KEYS(o, "r", "Enter", "c", "good game", "Enter", "ry", "Enter");
    see(o, "<you> good game");
    see(x, "resigned.", "> good game");
    KEYS(x, "q", ANSWER_YES);
    assert_given_back(x, 0);
    see(o, "has left.");
    KEYS(o, "q", "Enter");
    assert_given_back(o, 0);
    see(o, format("Final score: %s 2, %s 0, draws 0", ann_starts ? "Ann" : "Bob",
                  ann_starts ? "Bob" : "Ann"));
}

static void click_on_nine_by_nine(const char *environment) {
    Peer *bob = join_bob(server_start(NO_WORDS), "9 clock=3600", environment);
    see("ann", "q quit", "0   1   2   3   4   5   6   7   8", " 8 │   │   │");
    // The name takes 8 columns, so its clock stands where Ann's does.
    see("ann", "  O 王小明 e\xcc\x81           1:00:00   0\n");
    // Column 12 of line 6, pressed and released, in the encoding that the client asked for.
    const bool is_sgr =
        tmux(WORDS("display", "-p", "-t", target("ann"), "#{mouse_sgr_flag}"))[0] == '1';
    KEYS("ann", "-l", is_sgr ? "\x1b[<0;12;6M\x1b[<0;12;6m" : "\x1b[M ,&\x1b[M#,&");
    peer_expect(bob, "* MOVE at=1,1");
    peer_ask(bob, "8,8", "OK MOVE");
    see("ann", "│(O)│");
}

TEST(nine_by_nine_fits_and_takes_a_click) {
    click_on_nine_by_nine("TERM=screen");
    tidy_up(NULL);
    click_on_nine_by_nine("TERM=xterm-256color");
}

static void paste(const char *terminal, const char *text) {
    tmux(WORDS("set-buffer", text));
    tmux(WORDS("paste-buffer", "-p", "-t", target(terminal)));
}

TEST(words_typed_or_pasted_at_the_board_cost_nothing) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "");
    const char *const phrases[] = {"very",     "rain",  "my go",    "qq",     "hm",
                                   "k thanks", "do it", "you wish", "hi all", "good game"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        KEYS("ann", phrases[i], "Enter");
    see("ann", "Press c to say it.");
    KEYS("ann", "ll", "Enter");
    see("ann", "Move (row,column): ");
    KEYS("ann", "Escape");
    see("ann", "Enter play");
    KEYS("ann", "c", "Enter");
    peer_expect(bob, "* SAY text=\"good game\"");
    paste("ann", "1,1\nd\nq\n");
    see("ann", "Not a command: 1,1 d q");
    peer_ask(bob, "STATE", "OK STATE phase=playing board=BBBBBBBBB");
    KEYS("ann", "Up", "dy", "Enter");
    peer_expect(bob, "* OFFER");
    paste("ann", "2,2");
    see("ann", "Move (row,column): 2,2");
    KEYS("ann", "Enter");
    peer_expect(bob, "* MOVE at=2,2");
}

TEST(the_chat_line_takes_editing_keys_and_a_paste_in_any_locale) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "LC_ALL=C");
    KEYS("ann", "c", "oops", "M-BSpace", "bye", "C-Left", "F5");
    paste("ann", "olé\nvery good\n");
    KEYS("ann", "Enter");
    peer_expect(bob, "* SAY text=\"olé very good bye\"");
}

TEST(typing_on_the_name_line_writes_the_name) {
    open_terminal("ann", "", server_start(NO_WORDS).port, "");
    see("ann", "Public games (0)");
    KEYS("ann", "Tab", "Jacques", "Enter");
    see("ann", "Name        Jacques");
}

TEST(the_screen_and_a_half_typed_message_stay_when_the_opponent_leaves) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "");
    KEYS("ann", "c", "well pl");
    see("ann", "Say: well pl");
    peer_send(bob, "SAY must go\nQUIT");
    see("ann", "must go", "has left.", "Say: well pl");
    KEYS("ann", "ayed", "Enter");
    see("ann", "Not sent, as the game has ended: well played");
    KEYS("ann", "m", "Enter");
    see("ann", "Public games (0)");
}

TEST(resizing_redraws_and_too_small_a_window_says_so) {
    join_bob(server_start(NO_WORDS), "9", "");
    tmux(WORDS("resize-window", "-t", target("ann"), "-x", "39", "-y", "15"));
    see("ann", "The window is too small");
    tmux(WORDS("resize-window", "-t", target("ann"), "-x", "200", "-y", "50"));
    see("ann", "0         1         2         3");
}

TEST(it_reconnects_and_reports_a_game_that_was_lost_with_its_server) {
    Server server = server_start(WORDS("--db", scratch("games.db")));
    const Peer *bob = join_bob(server, "3", "");
    const char *port = format("%d", server.port);
    process_stop(server.process, SIGKILL);
    see("ann", "RECONNECTING");
    KEYS("ann", "2,2", "Enter");
    server = server_start(WORDS("--db", scratch("games.db"), "--port", port));
    see("ann", "'s turn.", "(away)");
    peer_ask(peer_dial(server.port), format("RESUME %s", bob->token), "OK RESUME moves=2,2");
    server_stop(server);
    process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "close", bob->game), "");
    server_start(WORDS("--db", scratch("games.db"), "--port", port));
    see("ann", "The game has stopped.");
    KEYS("ann", "C-c");
    assert_given_back("ann", 1);
    see("ann", "The game ended while the connection was down");
}

TEST(ctrl_c_leaves_the_game) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "");
    await_state("ann", "alternate=#{alternate_on} mouse=#{mouse_any_flag}", "alternate=1 mouse=1");
    KEYS("ann", "C-c");
    peer_expect(bob, "* LEFT");
    assert_given_back("ann", 0);
    see("ann", "Final score: Ann 0");
}

TEST(sigterm_and_a_closed_terminal_keep_the_seat) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = join_bob(server, "3", "");
    kill((pid_t)strtol(read_file(scratch("ann"), NULL), NULL, 10), SIGTERM);
    peer_expect(bob, "* AWAY");
    assert_given_back("ann", 0);
    open_terminal("undecided", "", server.port, "");
    see("undecided", "Take it back?");
    KEYS("undecided", "Escape");
    see("undecided", "Enter go");
    open_terminal("second", "", server.port, "");
    see("second", "Take it back?");
    KEYS("second", "n");
    see("second", "[No]");
    KEYS("second", "x", "Left", "Enter");
    see("second", "Your turn.");
    tmux(WORDS("kill-session", "-t", "=second"));
    peer_expect(bob, "* AWAY");
    peer_ask(bob, "STATE", "OK STATE phase=playing away=X");
}

TEST(ctrl_z_gives_the_terminal_back_until_fg) {
    on_tidy_up(close_terminals, NULL);
    tmux(WORDS("new-session", "-d", "-s", "shell", "-x", "80", "-y", "24", "sh", "-i"));
    KEYS("shell", format("%s --local --size 3 --name Ann --first me", program("ttt-client")),
         "Enter");
    see("shell", "Second player's name:");
    KEYS("shell", "Bob", "Enter", "0,0", "Enter", "1,1", "Enter");
    see("shell", "( ");
    KEYS("shell", "C-z");
    await_state("shell", "alternate=#{alternate_on} cursor=#{cursor_flag} mouse=#{mouse_any_flag}",
                "alternate=0 cursor=1 mouse=0");
    see("shell", "Stopped");
    KEYS("shell", "fg", "Enter");
    await_state("shell", "alternate=#{alternate_on} mouse=#{mouse_any_flag}",
                "alternate=1 mouse=1");
    KEYS("shell", "Up", "Enter", "2,2", "Enter", "0,2", "Enter");
    see("shell", "Ann wins!");
}

TEST(a_watcher_follows_and_a_replay_steps) {
    const Server server = server_start(NO_WORDS);
    const Pair pair = pair_start(server, "9 k=3");
    pair_play(pair.x, pair.o, "0,0 1,0");
    open_terminal("watcher", "", server.port, format("--watch %s", pair.x->game));
    see("watcher", "Ann's turn.", "watching");
    pair_play(pair.x, pair.o, "0,1 1,1 0,2");
    see("watcher", "│*X*│*X*│*X*│");
    peer_ask(pair.o, "QUIT", "OK QUIT");
    see("watcher", "Bob has left.", "│*X*│*X*│*X*│");
    KEYS("watcher", "q", "Enter");
    assert_given_back("watcher", 0);
    open_terminal("replay", "", server.port, format("--replay %s", pair.x->game));
    see("replay", "move 0 of 5.");
    KEYS("replay", "Right", "l", "Space", "Left");
    see("replay", "1 │(O)│   │", "0 │ X │   │");
}

TEST(with_no_server_it_says_so_and_offers_the_computer) {
    const Server server = server_start(NO_WORDS);
    server_stop(server);
    open_terminal("ann", "", server.port, "");
    see("ann", "Cannot reach a server");
    KEYS("ann", QUICK_MATCH);
    see("ann", "That needs a server");
    KEYS("ann", "4", "Ann", "Enter");
    see("ann", "Your turn.");
    KEYS("ann", "i");
    see("ann", "Hint: ");
    KEYS("ann", "?");
    see("ann", "move the cursor");
    KEYS("ann", "x", "m", ANSWER_YES);
    see("ann", "Name        Ann");
}

TEST(one_key_shows_where_a_round_was_lost_and_play_goes_on_from_there) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = join_bob(server, "3 from=\"0,0 0,1 1,1 2,2 1,0 1,2\"", "");
    KEYS("ann", "2,0", "Enter");
    see("ann", "v review");
    KEYS("ann", "v");
    see("ann", "move 1 of 7", "2. O at 0,1 was a blunder", "0,1??", "O??", "O! ",
        "Accuracy: X 100%");
    KEYS("ann", "2,2", "Enter");
    see("ann", "Try another");
    KEYS("ann", "1,1", "Enter");
    see("ann", "Yes! Press p");
    KEYS("ann", "b");
    see("ann", "The better line: O 1,1");
    KEYS("ann", "n");
    see("ann", "O! ");
    KEYS("ann", "p");
    see("ann", "That ends this series.");
    KEYS("ann", "Left", "Enter");
    peer_expect(bob, "* LEFT");
    see("ann", "Computer (best)", "O Ann (you)", "Your turn.", "0 │(  ");
    KEYS("ann", "i");
    see("ann", "Hint: 1,1, holds the draw.");
    KEYS("ann", "ry", "Enter");
    see("ann", "v review");
    KEYS("ann", "m");
    see("ann", "move 1 of 7", "2. O at 0,1 was a blunder");
    open_terminal("solve", "", 0, "--solve XOBBBBBBB --margin 0");
    see("solve", "     0    1    2", "0    X    O    .", "[*]", "for X): wins in 3");
}

TEST(flags_skip_what_they_answer_and_bad_answers_are_asked_again) {
    const Server server = server_start(NO_WORDS);
    open_terminal("ann", "", server.port, "--invite --name Ann");
    see("ann", "Board size");
    KEYS("ann", "2", "Enter");
    see("ann", "the first player always wins");
    KEYS("ann", "4", "Enter");
    see("ann", "Your friend joins with", "4x4");
    open_terminal("bob", "", server.port, "--name Bob");
    see("bob", "online");
    KEYS("bob", "3", "aaaaaa", "Enter");
    see("bob", "There is no game AAAAAA");
    open_terminal("cy", "", server.port, "--watch aaaaaa");
    assert_given_back("cy", 1);
}

TEST(a_plain_replay_on_a_terminal_waits_for_enter) {
    const Server server = server_start(NO_WORDS);
    const Pair pair = pair_start(server, "3");
    pair_play(pair.x, pair.o, X_WINS);
    open_terminal("ann", "", server.port, format("--plain --replay %s", pair.x->game));
    assert_lacks(see("ann", "Enter for the next move"), "plays");
    KEYS("ann", "Enter");
    assert_lacks(see("ann", "Ann plays 0,0."), "Bob plays");
    KEYS("ann", "quit", "Enter");
    see("ann", "status 0");
}

TEST(ascii_and_no_colour_are_honoured) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "LC_ALL=C NO_COLOR=1");
    KEYS("ann", "0,0", "Enter");
    peer_expect(bob, "* MOVE");
    peer_send(bob, "1,1\nSAY ¡olé!");
    see("ann", "?ol?!");
    const char *screen = tmux(WORDS("capture-pane", "-e", "-p", "-t", target("ann")));
    for (const char *at = screen; *at; at++)
        assert_true((unsigned char)*at < 0x80);
    assert_lacks(screen, "[31m");
    assert_lacks(screen, "38;5");
    const char *rest[] = {"0,1", "0,2", "2,0", "1,0", "1,2", "2,1"};
    for (size_t i = 0; i < COUNT_OF(rest); i += 2) {
        see("ann", "Your turn.");
        KEYS("ann", rest[i], "Enter");
        peer_expect(bob, "* MOVE");
        peer_send(bob, format("%s\nSAY after %zu", rest[i + 1], i));
        see("ann", format("after %zu", i));
    }
    see("ann", "Nobody can win. Press d");
}

TEST(a_direct_colour_terminal_gets_the_basic_colours) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "TERM=xterm-direct");
    KEYS("ann", "0,0", "Enter");
    peer_expect(bob, "* MOVE");
    await(WORDS("capture-pane", "-e", "-p", "-t", target("ann")), WORDS("[31m"));
}

TEST(a_dumb_terminal_gets_plain_mode) {
    open_terminal("ann", "TERM=dumb", 0, "--local");
    see("ann", "Board size (3 to 9):");
    KEYS("ann", "Enter", "3", "Enter", "Ann", "Enter", "Bob", "Enter");
    see("ann", "X's turn:");
    KEYS("ann", "1,1", "Enter");
    see("ann", "X's turn: 1,1\n- 0 1 2\n0 . . .\n1 . X .\n2 . . .\nO's turn:");
    KEYS("ann", "C-d");
    see("ann", "status 0");
}

TEST(a_second_key_on_a_question_is_not_taken_for_text) {
    join_bob(server_start(NO_WORDS), "ultimate", "");
    KEYS("ann", "u", "?");
    see("ann", "move the cursor", "Three in a row wins a small board", "would send them.");
    KEYS("ann", "x", "q", "q");
    see("ann", "Choose y or n, then press Enter.", "Quit?");
    KEYS("ann", "y", "Enter");
    assert_given_back("ann", 0);
}

TEST(a_double_tap_on_the_start_page_stays_out_of_the_name) {
    open_terminal("ann", "", server_start(NO_WORDS).port, "");
    see("ann", "Public games (0)");
    KEYS("ann", "11Ann");
    see("ann", "Your name: Ann");
}

TEST(playing_on_from_a_review_keeps_the_level) {
    open_terminal("ann", "", server_start(NO_WORDS).port,
                  "--computer=3 --size 3 --name Ann --first me");
    see("ann", "Your turn.");
    KEYS("ann", "ry", "Enter");
    see("ann", "v review");
    KEYS("ann", "v");
    see("ann", "play from here");
    KEYS("ann", "py", "Enter");
    see("ann", "Computer (level 3)", "Your turn.");
}

TEST(a_finished_game_is_left_with_one_key_and_a_challenge_is_taken_with_two) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = peer_dial(server.port);
    peer_ask(bob, "NAME Bob", "OK NAME");
    peer_ask(bob, "REGISTER", "OK REGISTER player=p1");
    peer_ask(bob, "NEW 3", "OK NEW");
    open_terminal("ann", "", server.port, "--size 3 --name Ann");
    peer_expect(bob, "* START");
    peer_ask(bob, "RESIGN", "OK RESIGN");
    see("ann", "Another round? (y/n)");
    KEYS("ann", "n");
    see("ann", "Final score");
    KEYS("ann", "m");
    see("ann", "Ask   Bob", "here now; you won 1");
    peer_ask(bob, "NEW ultimate invite=p2", "OK NEW");
    see("ann", "Join  Bob challenges you");
    KEYS("ann", "c", "Enter");
    peer_expect(bob, "* START rules=ultimate");
    peer_ask(bob, "RESIGN", "OK RESIGN");
    see("ann", "Another round? (y/n)");
    KEYS("ann", "m");
    see("ann", "you won 2");
    KEYS("ann", "c", "Right", "Enter");
    const char *code = format("%.6s", strstr(see("ann", "Your challenge is sent", "5x5"), "game ") +
                                          strlen("game "));
    peer_expect(bob, "* CHALLENGED name=Ann n=5 k=4");
    peer_ask(bob, format("DECLINE %s", code), "OK DECLINE");
    see("ann", "Bob declines your challenge.");
}

TEST(a_question_closes_with_its_game) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    join_bob(server, "3", "");
    KEYS("ann", "r");
    see("ann", "Resign this round?");
    process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "kick", "p1"), "");
    assert_lacks(see("ann", "has kicked", "q quit"), "Resign this round?");
}

TEST(a_shortcut_works_a_while_after_a_letter_has_moved_the_cursor) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3 clock=601", "");
    KEYS("ann", "0,0", "Enter", "l");
    peer_expect(bob, "* MOVE");
    peer_ask(bob, "1,1", "OK MOVE");
    see("ann", "Your turn.", " 9:"); // her clock shows that she has paused
    KEYS("ann", "r");
    see("ann", "Resign this round?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_whole_series_from_the_start_page_by_keys),
        CASE(nine_by_nine_fits_and_takes_a_click),
        CASE(words_typed_or_pasted_at_the_board_cost_nothing),
        CASE(the_chat_line_takes_editing_keys_and_a_paste_in_any_locale),
        CASE(typing_on_the_name_line_writes_the_name),
        CASE(the_screen_and_a_half_typed_message_stay_when_the_opponent_leaves),
        CASE(resizing_redraws_and_too_small_a_window_says_so),
        CASE(it_reconnects_and_reports_a_game_that_was_lost_with_its_server),
        CASE(ctrl_c_leaves_the_game),
        CASE(sigterm_and_a_closed_terminal_keep_the_seat),
        CASE(ctrl_z_gives_the_terminal_back_until_fg),
        CASE(a_watcher_follows_and_a_replay_steps),
        CASE(with_no_server_it_says_so_and_offers_the_computer),
        CASE(one_key_shows_where_a_round_was_lost_and_play_goes_on_from_there),
        CASE(flags_skip_what_they_answer_and_bad_answers_are_asked_again),
        CASE(a_plain_replay_on_a_terminal_waits_for_enter),
        CASE(ascii_and_no_colour_are_honoured),
        CASE(a_direct_colour_terminal_gets_the_basic_colours),
        CASE(a_dumb_terminal_gets_plain_mode),
        CASE(a_second_key_on_a_question_is_not_taken_for_text),
        CASE(a_double_tap_on_the_start_page_stays_out_of_the_name),
        CASE(playing_on_from_a_review_keeps_the_level),
        CASE(a_finished_game_is_left_with_one_key_and_a_challenge_is_taken_with_two),
        CASE(a_question_closes_with_its_game),
        CASE(a_shortcut_works_a_while_after_a_letter_has_moved_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
