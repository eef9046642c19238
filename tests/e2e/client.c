// The real client in plain mode.
#include <signal.h>

#include "tests/support/peer.h"

#define CLIENT(...) WORDS(program("ttt-client"), __VA_ARGS__)

TEST(two_clients_play_a_series) {
    const Server server = server_start(NO_WORDS);
    Process *ann = client_start(server, WORDS("--invite", "--first", "me"));
    process_type(ann, "2\nten\n3\nAnn\n0,0\n0,1\n0,2\nyes\n1,1\n1,0\n2,0\nresign\nn\n");
    expect_out(ann, "Board size (3 to 9): 2\nOn a board of size 2 the first player always wins");
    const char *code = expect_out(ann, format("ttt-client 127.0.0.1:%d --join ", server.port));
    Process *bob = client_start(server, WORDS("--join", code));
    process_type(bob, "Bob\n0,0\nnonsense\n3,0\n1,0\n1,1\nmaybe\ny\n1,1\n0,0\n0,2\n");
    expect_out(bob, "Round 1: Ann is X and starts, Bob is O. 3 in a row wins. You are O.");
    expect_out(bob, "- 0 1 2\n0 X . .\n1 . . .\n2 . . .\nO's turn: 0,0\nThat space is already "
                    "taken!\nO's turn: nonsense\nA move is");
    expect_out(bob, "off the board");
    expect_out(bob, "Ann wins!\nScore: Ann 1, Bob 0, draws 0\n");
    expect_out(bob, "Play again? (y/n): maybe\nPlease answer y or n.");
    expect_out(bob, "Round 2: Bob is X and starts");
    expect_out(bob, "Ann resigned. Bob wins!");
    expect_out(bob, "Ann has left.\nFinal score: Ann 1, Bob 1, draws 0\n");
    expect_out(ann, "Final score: Ann 1, Bob 1, draws 0\n");
    assert_int_equal(process_wait(ann) + process_wait(bob), 0);
}

// A client as X, against a scripted opponent, at its first prompt.
static Process *join_host(Peer **host, const char *options) {
    const Server server = server_start(NO_WORDS);
    *host = peer_dial(server.port);
    peer_ask(*host, "NAME Bob", "OK NAME");
    peer_ask(*host, format("NEW %s vs=friend first=them", options), "OK NEW");
    Process *ann = client_start(
        server, WORDS("--name", "Ann", "--join", format("http://host/#%s", (*host)->game)));
    expect_out(ann, "X's turn: ");
    return ann;
}

TEST(an_opponent_who_leaves_is_reported_at_the_prompt) {
    Peer *host = NULL;
    Process *ann = join_host(&host, "3");
    peer_ask(host, "QUIT", "OK QUIT");
    assert_int_equal(process_wait(ann), 0);
    assert_contains(out_of(ann), "X's turn: \nBob has left.\nFinal score: Ann 0, Bob 0, draws 0\n");
}

TEST(quit_ctrl_c_and_end_of_input_leave_the_game) {
    for (int way = 0; way < 3; way++) {
        Peer *host = NULL;
        Process *ann = join_host(&host, "3");
        process_type(ann, "1,1\n");
        peer_expect(host, "* MOVE");
        if (way == 0) process_type(ann, "QUIT\n");
        if (way == 1) kill(ann->pid, SIGINT);
        if (way == 2) process_end_input(ann);
        peer_expect(host, "* LEFT o_wins=1");
        assert_int_equal(process_wait(ann), 0);
        assert_contains(out_of(ann), "Final score: Ann 0, Bob 1");
    }
    assert_int_equal(process_run(CLIENT("--resume"), "")->status, 1);
}

TEST(draws_chat_help_and_clocks_at_the_prompt) {
    Peer *host = NULL;
    Process *ann = join_host(&host, "3 clock=3600");
    assert_contains(out_of(ann), "Time left: Ann ");
    process_type(ann, "help\nhint\nsay good luck\ndraw\n");
    expect_out(ann, "resign ");
    expect_out(ann, "Hints are for games against the computer.");
    peer_expect(host, "* SAY text=\"good luck\"");
    peer_expect(host, "* OFFER kind=draw");
    process_type(ann, "1,1\n");
    peer_expect(host, "* MOVE");
    peer_send(host, "0,0\nSAY thanks\nDRAW");
    expect_out(ann, "<Bob> thanks");
    expect_out(ann, "Bob offers a draw.\nType draw to accept");
    process_type(ann, "draw\n");
    expect_out(ann, "It's a draw, by agreement.");
}

TEST(input_may_be_a_file_or_nothing) {
    const Server server = server_start(NO_WORDS);
    const char *address = format("localhost:%d", server.port);
    assert_int_equal(process_wait(process_start(CLIENT(address), NO_WORDS, "/dev/null")), 0);
    assert_int_equal(process_wait(process_start(CLIENT(address, "--name", "Ann", "--size", "3"),
                                                NO_WORDS, "/dev/null")),
                     0);
    peer_ask(peer_dial(server.port), "LIST", "OK LIST count=0");
    Process *ann = process_run(CLIENT(address, "--computer", "best", "--first", "me"),
                               "\xef\xbb\xbf"
                               "3\r\n\r\nAnn\r\n0,0\r\nhint\r\n0,1\r\n1,0");
    assert_contains(out_of(ann), ", holds the draw.");
    assert_contains(out_of(ann), "Computer (best) wins!");
    assert_int_equal(ann->status, 0);
}

TEST(two_play_at_one_keyboard) {
    Process *game = process_run(
        CLIENT("--local", "--first", "me", "--k", "4"),
        format("3\n4x4\nAnn\n%s\nBob\n1,1\n1,1\nresign\ny\ndraw\nn\n", repeat("b", 33)));
    expect_out(game, "4 in a row needs a size of 4 or more.");
    expect_out(game, "A name has 1 to 32 characters");
    expect_out(game, "O's turn: 1,1\nThat space is already taken!");
    expect_out(game, "Bob resigned. Ann wins!");
    expect_out(game, "Round 2: Bob is X and starts");
    expect_out(game, "Final score: Ann 1, Bob 0, draws 1");
    assert_int_equal(game->status, 0);
}

TEST(the_computer_needs_no_server) {
    Process *game = process_run(
        CLIENT("--local", "--computer", "--size", "3", "--name", "Ann", "--first", "me"),
        "0,0\n0,1\n1,0\nn\n");
    expect_out(game, "Computer (best) plays 1,1.");
    expect_out(game, "Final score: Ann 0, Computer (best) 1, draws 0");
}

TEST(games_are_listed_watched_and_replayed) {
    const Server server = server_start(NO_WORDS);
    const char *address = format("127.0.0.1:%d", server.port);
    const Pair pair = pair_start(server, "3");
    peer_ask(peer_dial(server.port), "NEW 5 k=4 clock=60+2", "OK NEW");
    assert_contains(out_of(process_run(CLIENT(address, "--list"), "")),
                    "  waiting  5x5, 4 in a row, clock 60+2  guest");
    assert_contains(err_of(process_run(CLIENT(address, "--replay", pair.x->game), "")),
                    "has finished yet");

    Process *watcher =
        process_start(CLIENT(address, "--watch", pair.x->game), NO_WORDS, "/dev/null");
    expect_out(watcher, "Waiting for Ann (X)");
    pair_play(pair.x, pair.o, X_WINS);
    peer_ask(pair.o, "QUIT", "OK QUIT");
    expect_out(watcher, "Ann plays 0,2.\n- 0 1 2\n0 X X X\n1 O O .\n2 . . .\nAnn wins!");
    assert_int_equal(process_wait(watcher), 0);
    Process *replay = process_run(CLIENT(address, "--replay", pair.x->game), "");
    expect_out(replay, "Bob plays 1,0.\n- 0 1 2\n0 X . .\n1 O . .");
    expect_out(replay, "Ann wins!");
    assert_int_equal(replay->status, 0);
}

static void assert_fails(const char *const *command, int status, const char *complaint) {
    Process *client = process_run(command, "");
    assert_int_equal(client->status, status);
    assert_contains(err_of(client), complaint);
}

TEST(failures_are_explained) {
    const Server server = server_start(WORDS("--max-connections", "1"));
    const char *address = format("127.0.0.1:%d", server.port);
    assert_fails(CLIENT(address, "--join", "AAAAAA", "--name", "Ann"), 1,
                 "There is no game AAAAAA");
    server_stop(server);
    assert_fails(CLIENT(address), 1, format("Cannot reach a server at %s", address));
    assert_fails(CLIENT(address), 1, format("ttt-server --port %d", server.port));
    assert_fails(CLIENT("one", "two"), 2, "--join");
    assert_fails(CLIENT("--port", "0"), 2, "from 1 to 65535");
    assert_fails(CLIENT("--tls-ca", scratch("absent")), 2, "No such file");
    assert_fails(CLIENT("--seconds", "5"), 2, "--solve");
    assert_fails(CLIENT("--margin", "5"), 2, "--state");
    assert_fails(CLIENT("--state", "BBBBBBBBB", "--k", "4"), 1, "does not fit");
    assert_fails(WORDS("sh", "-c", "\"$0\" --state BBBBBBBBB >/dev/full", program("ttt-client")), 1,
                 "Cannot write");
    assert_fails(WORDS("sh", "-c", "\"$0\" --state - </", program("ttt-client")), 1, "Cannot read");
    assert_fails(CLIENT("--size", "2"), 2, "first player always wins");
    assert_fails(CLIENT("--size", "3", "--k", "4"), 2, "--k 4");
    assert_fails(CLIENT("--first", "me"), 2, "--invite");
    assert_fails(CLIENT("--invite", "--computer"), 2, "either");
    assert_fails(CLIENT("--local", "--join", "A"), 2, "does not go with");
    assert_fails(CLIENT("--resume", "--list"), 2, "does not go with");
    assert_fails(CLIENT("--state", "XXX", "BOO", "OBX"), 2, "quotes");
    assert_fails(CLIENT("--name", "\x1b[2J"), 2, "control characters");
    assert_fails(CLIENT("--state", "XXXOOOBBB"), 1, "Both X and O");
    assert_fails(CLIENT("--solve", "XXBBBBBBB"), 1, "No game reaches");
}

TEST(a_board_string_gets_its_report_and_its_value) {
    Process *report = process_run(CLIENT("--state", "x../.x./..x", "--margin", "0"), "");
    assert_contains(out_of(report),
                    "GAME STATUS: WINNER IS X\nGAME BOARD:\n---+---+---\n X |   |\n");
    assert_contains(err_of(report), "no game reaches this board");
    assert_int_equal(report->status, 0);
    assert_contains(out_of(process_run(CLIENT("--solve", "XXBOOBBBB"), "")),
                    "VALUE: X_WIN (X can force a win)\nBEST MOVE: 0,2 (row,column, for X)\n");
    assert_contains(
        out_of(process_run(CLIENT("--solve", repeat("B", 81), "--k", "5", "--seconds", "1"), "")),
        "VALUE: UNKNOWN");
}

static Process *report_on_saved(const char *text, int unit, bool is_little, bool has_mark) {
    Buffer file = {0};
    for (int at = has_mark ? -1 : 0; at < 0 || text[at]; at++)
        for (int i = 0; i < unit; i++)
            buffer_add_char(
                &file, (char)((at < 0 ? 0xfeff : text[at]) >> 8 * (is_little ? i : unit - 1 - i)));
    write_file(scratch("boards"), file.data, file.length);
    buffer_free(&file);
    const char *encoding = format("--encoding=UTF-%d%s", 8 * unit,
                                  has_mark    ? ""
                                  : is_little ? "LE"
                                              : "BE");
    Process *report = process_start(
        CLIENT("--state", "-"), unit == 1 || (unit == 2 && has_mark) ? NO_WORDS : WORDS(encoding),
        scratch("boards"));
    assert_int_equal(process_wait(report), 1);
    return report;
}

TEST(a_mistyped_first_row_is_not_taken_for_a_header) {
    Process *report =
        process_run(CLIENT("--state", "-", "--format=line"), "XXXBOOOBQ,win\nXXXBOOOBX,win\n");
    assert_int_equal(report->status, 1);
    assert_contains(out_of(report), "ERR BAD_BOARD");
    assert_contains(out_of(report), "status=X_WIN");
}

TEST(an_adjournment_is_told_as_one) {
    const Server server = server_start(NO_WORDS);
    Peer *ann = peer_dial(server.port);
    peer_ask(ann, "NAME Ann", "OK NAME");
    peer_ask(ann, "REGISTER", "OK REGISTER");
    const char *code =
        field_of(peer_ask(ann, "NEW 3 vs=friend first=me hold=604800", "OK NEW"), "game");
    peer_ask(ann, "SAY are you there?", "OK SAY");
    Process *bob = client_start(server, WORDS("--join", code, "--name", "Bob"));
    expect_out(bob, "<Ann> are you there?");
    peer_expect(ann, "* START");
    peer_ask(ann, "ADJOURN", "OK ADJOURN");
    expect_out(bob, "Ann will finish later. The seat is held for 7 days.");
}

TEST(a_zero_byte_spoils_its_line_and_broken_utf16_ends_the_input) {
    static const char half_a_pair[] =
        "\xff\xfeX\0\0\0\n\0B\0B\0B\0B\0B\0B\0B\0B\0B\0\n\0X\0\x00\xd8\n\0";
    write_file(scratch("boards"), half_a_pair, sizeof half_a_pair - 1);
    Process *report = process_start(CLIENT("--state", "-"), NO_WORDS, scratch("boards"));
    expect_err(report, "line 1: It holds a zero byte");
    expect_out(report, "NEW GAME");
    expect_err(report, "line 3: This does not fit the encoding");
    assert_int_equal(process_wait(report), 1);
}

TEST(a_state_folder_that_cannot_be_made_costs_only_resuming) {
    const Server server = server_start(NO_WORDS);
    write_file(scratch("ttt"), "", 0);
    Process *ann = client_start(server, WORDS("--computer", "--size", "3", "--name", "Ann"));
    expect_err(ann, "--resume will not find this game");
    expect_out(ann, "'s turn: ");
}

TEST(a_file_of_boards_is_read_however_it_was_saved) {
    const char *text = format("XXXBOOOBX\r\n\r\nnonsense\r\n%s%s\nXXOOOXXOX", repeat(" \r\n", 3000),
                              repeat("B", 2000));
    Process *clean = report_on_saved(text, 1, true, false);
    expect_out(clean, "WINNER IS X");
    expect_out(clean, "DRAW");
    expect_err(clean, "line 3: Mark 1 is 'n'");
    expect_err(clean, "line 3004: It is longer than");
    for (int form = 0; form < 8; form++) {
        Process *wide = report_on_saved(text, form & 1 ? 4 : 2, form & 2, form & 4);
        assert_string_equal(out_of(wide), out_of(clean));
        assert_string_equal(err_of(wide), err_of(clean));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(two_clients_play_a_series),
        CASE(an_opponent_who_leaves_is_reported_at_the_prompt),
        CASE(quit_ctrl_c_and_end_of_input_leave_the_game),
        CASE(draws_chat_help_and_clocks_at_the_prompt),
        CASE(input_may_be_a_file_or_nothing),
        CASE(two_play_at_one_keyboard),
        CASE(the_computer_needs_no_server),
        CASE(games_are_listed_watched_and_replayed),
        CASE(failures_are_explained),
        CASE(a_board_string_gets_its_report_and_its_value),
        CASE(a_mistyped_first_row_is_not_taken_for_a_header),
        CASE(an_adjournment_is_told_as_one),
        CASE(a_zero_byte_spoils_its_line_and_broken_utf16_ends_the_input),
        CASE(a_state_folder_that_cannot_be_made_costs_only_resuming),
        CASE(a_file_of_boards_is_read_however_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
