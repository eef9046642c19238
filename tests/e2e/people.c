// The terminal client as a player: keys, held games, history, profile, offers and small windows.
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>

#include "common/os/system.h"
#include "tests/support/tmux.h"

static const char *client(Server server, const char *const *words) {
    Process *process = process_start(
        WORDS(program("ttt-client"), format("127.0.0.1:%d", server.port)), words, "/dev/null");
    process_wait(process);
    return out_of(process);
}

static const char *word_after(const char *text, const char *start) {
    const char *word = strstr(text, start) + strlen(start);
    return format("%.*s", (int)strcspn(word, " \n"), word);
}

static void resize(const char *terminal, int columns, int lines) {
    tmux(WORDS("resize-window", "-t", target(terminal), "-x", format("%d", columns), "-y",
               format("%d", lines)));
}

TEST(a_game_is_finished_later_and_found_in_my_games_after_a_restart) {
    Server server = server_start(WORDS("--db", scratch("games.db")));
    open_terminal("ann", "", server.port, "--name Ann --invite --size 3 --first me");
    const char *code = word_after(see("ann", "--join "), "--join ");
    open_terminal("bob", "", server.port, format("--name Bob --join %s", code));
    see("ann", "Your turn.", "All time: 0 won");
    KEYS("ann", "0,0", "Enter", "q");
    see("ann", "Finish this game later?");
    KEYS("ann", "Enter");
    see("ann", format("--resume=%s", code), "status 0");
    see("bob", "Ann will finish later.");
    KEYS("bob", "C-c");
    see("bob", "status 0");
    server_stop(server);
    server = server_start(WORDS("--db", scratch("games.db"), "--port", format("%d", server.port)));
    assert_non_null(
        strstr(client(server, WORDS("--history", "--name", "Bob")), "your turn  0-0 against Ann"));

    open_terminal("bob2", "", server.port, format("--name Bob --resume=%s", code));
    open_terminal("ann2", "", server.port, "--name Ann");
    see("ann2", "A game of yours is waiting.", "Play  with Bob");
    KEYS("ann2", MY_GAMES);
    see("ann2", "their turn  0-0 against Bob");
    KEYS("ann2", "Enter");
    see("bob2", "Your turn.");
    KEYS("bob2", RESIGN);
    see("ann2", "All time: 1 won, 0 lost");
    assert_non_null(strstr(client(server, WORDS("--name", "Ann", "--replay")), "Bob resigned."));

    KEYS("bob2", "n");
    see("ann2", "Bob has left.");
    open_terminal("late", "", server.port, format("--name Ann --resume=%s", code));
    see("late", "That game has ended. Bob resigned. Ann wins! Final score: Ann 1");

    assert_lacks(client(server, WORDS("--history", "--name", "Ann")), "rated");

    glob_t keys;
    struct stat file;
    assert_int_equal(glob(scratch("ttt/players/*"), 0, NULL, &keys), 0);
    assert_int_equal(keys.gl_pathc, 2);
    assert_int_equal(stat(keys.gl_pathv[0], &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    globfree(&keys);
}

TEST(a_rated_player_is_ranked_renamed_and_moved_to_another_device) {
    const Server server = server_start(NO_WORDS);
    open_terminal("ann", "", server.port, "--name Ann --rated --size 3");
    open_terminal("bob", "", server.port, "--name Bob --rated --size 3");
    see("bob", "turn.", "rated", "Bob is rated 1500");
    KEYS("bob", RESIGN);
    see("ann", "Ann wins!", "1662 (+162)", "(-162)");
    KEYS("ann", "m", ANSWER_YES);
    see("ann", "Public games", "Name        Ann", "Rated       < no >"); // a flag is not remembered
    KEYS("ann", RANKINGS);
    see("ann", "1  1662?  Ann (you)");
    KEYS("ann", "m", PROFILE);
    see("ann", "Profile: Ann", "1 won, 0 lost");
    KEYS("ann", "r", "C-u", "Bob", "Enter");
    see("ann", "another player of that name");
    KEYS("ann", "C-u", "Anna", "Enter", "s");
    const char *key = word_after(see("ann", "Profile: Anna", "--key -"), "Your key is ");
    const char *old_key = key;
    KEYS("ann", "c", "y", "Enter");
    key = word_after(see("ann", "You have a new key"), "Your key is ");
    peer_ask(peer_dial(server.port), format("LOGIN %s", old_key), "ERR BAD_KEY");
    assert_non_null(
        strstr(client(server, WORDS("--history", "--name", "Anna")), "1-0 against Bob"));
    assert_non_null(strstr(client(server, WORDS("--history", "--name", "Ann")), "no games"));
    open_terminal("away", format("XDG_STATE_HOME=%s TTT_KEY=%s", scratch("other"), key),
                  server.port, "--computer --size 3");
    see("away", "Anna (you)");
}

TEST(a_replay_goes_back_to_the_list_that_it_was_chosen_from) {
    const Server server = server_start(NO_WORDS);
    process_run(WORDS(program("ttt-client"), format("127.0.0.1:%d", server.port), "--name", "Ann",
                      "--computer", "--size", "3"),
                "resign\nn\n");
    open_terminal("ann", "", server.port, "--name Ann");
    see("ann", "Public games");
    KEYS("ann", MY_GAMES);
    see("ann", "Enter replay");
    KEYS("ann", "Enter");
    see("ann", "Round 1 of 1");
    KEYS("ann", "Escape");
    see("ann", "My games", "0-1 against Computer");
}

TEST(a_refused_message_does_not_look_sent) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    join_bob(server, "3", "");
    process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "mute", "p1"), "");
    KEYS("ann", "c", "hello", "Enter");
    assert_lacks(see("ann", "muted you. Your message was: hello"), "<you>");
}

TEST(a_tournament_is_listed_entered_by_its_code_and_resumed) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = peer_dial(server.port);
    peer_ask(bob, "REGISTER", "OK REGISTER");
    const char *code =
        field_of(peer_ask(bob, "TOURNAMENT 3 pause=0 title=Cup", "OK TOURNAMENT"), "tournament");
    peer_ask(bob, format("ENTER %s", code), "OK ENTER");
    open_terminal("ann", "", server.port, "--name Ann");
    see("ann", "Enter Cup");
    KEYS("ann", JOIN_BY_CODE, code, "Enter");
    see("ann", "Cup, a round robin", "Ann (you)");
    KEYS("ann", "q", "Enter");
    see("ann", "status 0");
    open_terminal("back", "", 0, "--resume");
    see("back", "Cup, a round robin", "Ann (you)");
    peer_ask(bob, format("BEGIN %s", code), "OK BEGIN");
    see("back", "Round 1");
    peer_close(bob);
    see("back", "The seat is held for 1:5");
    KEYS("back", "t");
    see("back", "away: 1:5");
}

TEST(a_name_has_one_key_and_its_own_seats_and_returning_never_resigns) {
    const Server server = server_start(NO_WORDS);
    open_terminal("idle", "", server.port, "--name Dee");
    see("idle", "Public games");
    open_terminal("dee", "", server.port, "--name Dee --computer --size 3 --first me");
    see("dee", "Your turn.");
    kill((pid_t)strtol(read_file(scratch("dee"), NULL), NULL, 10), SIGTERM);
    see("dee", "status 0");
    open_terminal("cat", "", server.port, "--name Cat");
    assert_lacks(see("cat", "Public games"), "Take it back?");

    KEYS("idle", PLAY_THE_COMPUTER);
    see("idle", "Round 1");
    KEYS("idle", "m", "Enter");
    see("idle", "Take it back?");
    KEYS("idle", "Escape");
    see("idle", "Enter go");
    KEYS("idle", MY_GAMES);
    see("idle", "Enter play on");
    kill(server.process->pid, SIGSTOP);
    KEYS("idle", "Enter", "?");
    see("idle", "Any key"); // so Enter has been read
    KEYS("idle", "C-c");
    kill(server.process->pid, SIGCONT);
    see("idle", "status 0");
    const char *history = client(server, WORDS("--history", "--name", "Dee"));
    assert_non_null(strstr(strstr(history, "0-0 against") + 1, "0-0 against"));
}

TEST(a_forgotten_key_is_replaced) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    const char *const *words = WORDS("--name", "Ann", "--computer", "--size", "3");
    client(server, words);
    process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "forget", "p1"), "");
    assert_non_null(strstr(client(server, words), "no longer knows your player"));
    assert_lacks(client(server, words), "no longer knows");
}

TEST(takebacks_are_asked_for_withdrawn_and_declined_and_chat_is_muted) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "");
    KEYS("ann", "0,0", "Enter", "uy", "Enter", "ny", "Enter", "uyes", "Enter");
    peer_expect(bob, "* MOVE");
    peer_expect(bob, "* OFFER kind=undo");
    peer_expect(bob, "* CANCELLED");
    peer_expect(bob, "* OFFER kind=undo");
    peer_send(bob, "UNDO");
    see("ann", "A move was taken back.", "Your turn.");
    KEYS("ann", "s", ANSWER_YES);
    see("ann", "Their chat is hidden.");
    peer_send(bob, "SAY rude\nDRAW");
    assert_lacks(see("ann", "A draw is offered."), "rude");
    KEYS("ann", "you wish", "Enter", "nice try", "Enter", "yn", "Enter");
    peer_expect(bob, "* DECLINED");
    peer_send(bob, "DRAW");
    see("ann", "A draw is offered.");
    KEYS("ann", "y", "Enter");
    peer_expect(bob, "* END reason=agreed");
}

TEST(missed_chat_comes_once_and_the_panel_scrolls) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = join_bob(server, "3", "");
    kill((pid_t)strtol(read_file(scratch("ann"), NULL), NULL, 10), SIGTERM);
    peer_expect(bob, "* AWAY");
    peer_ask(bob, "SAY first", "OK SAY");
    peer_ask(bob, "SAY second", "OK SAY");
    see("ann", "status 0");
    open_terminal("back", "", server.port, "--resume");
    assert_lacks(strstr(see("back", "> first", "> second"), "> first") + 1, "> first");
    KEYS("back", "PPage");
    assert_lacks(see("back", "> first", "1 more"), "second");
    peer_close(bob);
    see("back", "The seat is held for 1:5");
}

TEST(nine_by_nine_is_played_in_the_smallest_window) {
    Peer *bob = join_bob(server_start(NO_WORDS), "9 k=5 clock=3600", "");
    resize("ann", 40, 16);
    see("ann", "4  .  .  .  . [.]", "Your turn.", "1:00:00");
    KEYS("ann", "Up", "Enter");
    peer_expect(bob, "* MOVE at=3,4");
    peer_ask(bob, "SAY hello", "OK SAY");
    see("ann", "> hello");
}

TEST(a_dead_round_on_a_large_board_is_drawn_and_a_local_game_is_replayed) {
    open_terminal("ann", "", 0, "--local --size 4 --name Ann --first me");
    see("ann", "Second player's name:");
    KEYS("ann", "Bob", "Enter");
    assert_lacks(see("ann", "Ann's turn."), "chat");
    const char *const moves[] = {"0,0", "0,1", "1,2", "1,3", "2,3", "2,2", "3,1", "3,0"};
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        KEYS("ann", moves[i], "Enter");
    see("ann", "Another round? (y/n)");
    KEYS("ann", "v");
    see("ann", "Round 1 of 1, after move 0 of 8.", "8. 3,0");
    KEYS("ann", "End");
    see("ann", "move 8 of 8.");
    KEYS("ann", "Escape");
    see("ann", "Another round? (y/n)");
}

#ifdef TTT_WEB
TEST(an_invitation_has_a_link_that_another_terminal_follows) {
    const Server server = server_start(WORDS("--web-port", "0"));
    open_terminal("ann", "TERM=xterm-256color", server.port, "--name Ann --invite --size 3");
    const char *link = word_after(see("ann", "  http://", "█"), "  http://");
    open_terminal("bob", "", 0, format("--name Bob 'http://%s.'", link));
    see("ann", "Bob", "turn.");
}
#endif

TEST(a_tournament_is_entered_and_its_games_are_watched_in_turn) {
    const Server server = server_start(NO_WORDS);
    Peer *peers[3];
    const char *code = NULL;
    for (int i = 0; i < 3; i++) {
        peers[i] = peer_dial(server.port);
        peer_ask(peers[i], format("NAME Bot%d", i), "OK NAME");
        peer_ask(peers[i], "REGISTER", "OK REGISTER");
        if (!code)
            code = field_of(
                peer_ask(peers[0], "TOURNAMENT 3 pause=0 rounds=1 title=Cup", "OK TOURNAMENT"),
                "tournament");
        peer_ask(peers[i], format("ENTER %s", code), "OK ENTER");
    }
    open_terminal("ann", "", server.port, format("--name Ann --enter %s", code));
    see("ann", "Cup, a round robin on 3x3", "Bot2 (p3)", "Ann (you)");
    peer_ask(peers[0], format("BEGIN %s", code), "OK BEGIN");
    see("ann", "Bot2", "Ann (you)", "t table");
    open_terminal("cy", "", server.port,
                  format("--watch %s", field_of(peer_expect(peers[0], "* START"), "game")));
    see("cy", "Bot0", "Bot1");
    KEYS("cy", "n");
    see("cy", "Bot2", "Ann");
    KEYS("cy", "p");
    see("cy", "X Bot0", "O Bot1");
    Process *table = client_start(server, WORDS("--standings", code));
    expect_out(table, "Ann (you), in game ");
    assert_int_equal(process_wait(table), 0);
    for (int i = 0; i < 3; i++)
        peer_ask(peers[i], format("WITHDRAW %s", code), "OK WITHDRAW");
    see("cy", "This pairing is over.");
    see("ann", "finished", "1       3    3     0    0");
    KEYS("ann", "q", "Enter");
    see("ann", "The tournament is over.", "status 0");
}

TEST(a_second_enter_plays_no_move_and_a_changed_offer_is_not_answered) {
    Peer *bob = join_bob(server_start(NO_WORDS), "3", "");
    KEYS("ann", "dy", "Enter", "Enter", "0,0", "Enter");
    peer_expect(bob, "* OFFER kind=draw");
    peer_expect(bob, "* MOVE at=0,0");
    peer_ask(bob, "MOVE 2,2", "OK MOVE");
    peer_ask(bob, "UNDO", "OK UNDO");
    see("ann", "asks for a takeback");
    KEYS("ann", "uy");
    see("ann", "Take back the move?");
    peer_ask(bob, "DECLINE", "OK DECLINE");
    see("ann", "withdraws");
    KEYS("ann", "Enter");
    see("ann", "nothing was done");
    KEYS("ann", "?");
    see("ann", "Any key");
    peer_ask(bob, "SAY still there", "OK SAY");
    see("ann", "Any key", "still there");
    peer_ask(bob, "RESIGN", "OK RESIGN");
    see("ann", "Ann wins!");
    KEYS("ann", "x", "v");
    see("ann", "p play");
    KEYS("ann", "e", "e");
    assert_lacks(see("ann", "p play"), "memory");
}

TEST(an_invitation_leads_back_to_ones_own_seat_and_a_round_is_claimed) {
    const Server server = server_start(WORDS("--grace", "1"));
    open_terminal("ann", "", server.port, "--name Ann --invite --size 3 --first me");
    const char *code = word_after(see("ann", "--join "), "--join ");
    open_terminal("bob", "", server.port, format("--name Bob --join %s", code));
    see("bob", "Ann's turn.");
    KEYS("bob", "q", "Enter");
    see("bob", "status 0");
    open_terminal("cy", "", server.port, format("--name Cy --join %s", code));
    see("cy", "already has two players", "status 1");
    open_terminal("back", "", server.port, format("--name Bob --join %s", code));
    see("back", "Ann's turn.");
    KEYS("ann", "0,0", "Enter");
    see("back", "Your turn.");
    kill((pid_t)strtol(read_file(scratch("back"), NULL), NULL, 10), SIGKILL);
    see("ann", "Bob lost the connection.");
    const int64_t deadline_ms = monotonic_ms() + PATIENCE_MS;
    while (!strstr(see("ann", "Round 1"), "Ann wins!")) { // it is too early for a second
        assert_true(monotonic_ms() < deadline_ms);
        KEYS("ann", "Left", "wy", "Enter");
    }
}

TEST(a_plain_client_in_a_terminal_grants_a_takeback) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = peer_dial(server.port);
    peer_ask(bob, "NEW 3 vs=friend first=me", "OK NEW");
    open_terminal("ann", "", server.port, format("--plain --name Ann --join %s", bob->game));
    peer_expect(bob, "* START");
    peer_ask(bob, "MOVE 1,1", "OK MOVE");
    peer_ask(bob, "UNDO", "OK UNDO");
    see("ann", "Type undo, or decline.");
    KEYS("ann", "undo", "Enter");
    peer_expect(bob, "* UNDONE board=BBBBBBBBB");
}

TEST(a_piped_client_sees_a_takeback_request_and_grants_it) {
    const Server server = server_start(NO_WORDS);
    Peer *bob = peer_dial(server.port);
    peer_ask(bob, "NEW 3 vs=friend first=me", "OK NEW");
    Process *ann = client_start(server, WORDS("--name", "Ann", "--join", bob->game));
    peer_expect(bob, "* START");
    peer_ask(bob, "MOVE 1,1", "OK MOVE");
    peer_ask(bob, "UNDO", "OK UNDO");
    expect_out(ann, "Type undo, or decline.");
    process_type(ann, "undo\n");
    peer_expect(bob, "* UNDONE board=BBBBBBBBB");
}

TEST(the_standings_say_why_a_tournament_has_stopped_for_its_entrant) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    const char *const *admin = WORDS(program("ttt-admin"), "--db", scratch("games.db"));
    Process *opening = process_start(admin, WORDS("tournament", "3"), NULL);
    process_wait(opening);
    const char *code = word_after(out_of(opening), "");
    open_terminal("ann", "", server.port, format("--name Ann --enter %s", code));
    see("ann", "Ann (you)");
    open_terminal("bob", "", server.port, format("--name Bob --enter %s", code));
    see("bob", "Bob (you)");
    process_wait(process_start(admin, WORDS("kick", "p1"), NULL));
    see("ann", "operator has kicked you");
    process_wait(process_start(admin, WORDS("close", code), NULL));
    see("bob", "is ended early", "The tournament is over.");

    // Neither client keeps a connection, though both still show their screens.
    Peer *peer = peer_dial(server.port);
    for (int tries = 0; !strstr(peer_ask(peer, "STATS", "OK STATS"), "connections=1 "); tries++)
        assert_in_range(tries, 0, 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_game_is_finished_later_and_found_in_my_games_after_a_restart),
        CASE(a_rated_player_is_ranked_renamed_and_moved_to_another_device),
        CASE(a_replay_goes_back_to_the_list_that_it_was_chosen_from),
        CASE(a_refused_message_does_not_look_sent),
        CASE(a_tournament_is_listed_entered_by_its_code_and_resumed),
        CASE(a_piped_client_sees_a_takeback_request_and_grants_it),
        CASE(a_name_has_one_key_and_its_own_seats_and_returning_never_resigns),
        CASE(a_forgotten_key_is_replaced),
        CASE(takebacks_are_asked_for_withdrawn_and_declined_and_chat_is_muted),
        CASE(missed_chat_comes_once_and_the_panel_scrolls),
        CASE(nine_by_nine_is_played_in_the_smallest_window),
        CASE(a_dead_round_on_a_large_board_is_drawn_and_a_local_game_is_replayed),
#ifdef TTT_WEB
        CASE(an_invitation_has_a_link_that_another_terminal_follows),
#endif
        CASE(a_tournament_is_entered_and_its_games_are_watched_in_turn),
        CASE(a_second_enter_plays_no_move_and_a_changed_offer_is_not_answered),
        CASE(an_invitation_leads_back_to_ones_own_seat_and_a_round_is_claimed),
        CASE(a_plain_client_in_a_terminal_grants_a_takeback),
        CASE(the_standings_say_why_a_tournament_has_stopped_for_its_entrant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
