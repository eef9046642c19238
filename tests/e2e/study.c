// The client as a tool: answers for scripts, and programs that make its moves.
#include "tests/support/peer.h"

#define CLIENT(...) WORDS(program("ttt-client"), __VA_ARGS__)

TEST(a_line_is_the_servers_own_reply) {
    static const char *const boards[] = {"XXXBOOOBX", "x../.x./..x", "XOBBBBBBB", "XXXOOOBBB",
                                         "X0X"};
    Peer *peer = peer_dial(server_start(NO_WORDS).port);
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        for (int solves = 0; solves < 2; solves++) {
            peer_send(peer, format("%s %s", solves ? "SOLVE" : "STATE", boards[i]));
            const char *reply = format("%s\n", peer_read_line(peer));
            Process *run = process_run(
                CLIENT(solves ? "--solve" : "--state", boards[i], "--format", "line"), "");
            assert_string_equal(out_of(run), reply);
            assert_int_equal(run->status, reply[0] == 'E');
        }
    }
}

TEST(json_has_one_object_for_each_board) {
    Process *run = process_run(CLIENT("--solve", "-", "--all", "--format", "json"),
                               "XXO\nOOX\nX..\n\n\"?\nXXXBOOBBB\n");
    assert_string_equal(
        out_of(run),
        "{\"value\":\"DRAW\",\"chance\":50,\"best\":\"2,1\",\"pv\":\"2,1 "
        "2,2\",\"count\":2,\"cells\":[{\"at\":\"2,1\",\"value\":"
        "\"DRAW\",\"chance\":50},{\"at\":\"2,2\",\"value\":\"DRAW\",\"chance\":50}]}\n"
        "{\"error\":\"BAD_BOARD\",\"message\":\"Mark 1 is '?'. Use X, O, or B for a blank.\"}\n"
        "{\"value\":\"X_WIN\",\"plies\":0,\"chance\":100,\"best\":\"none\",\"pv\":\"\",\"count\":0,"
        "\"cells\":[]}\n");
    assert_int_equal(run->status, 1);
    run = process_run(CLIENT("--solve", "XXBOOBXOB", "--all", "--format", "line"), "");
    assert_string_equal(out_of(run),
                        "OK ANALYSE value=X_WIN plies=1 chance=100 best=0,2 pv=0,2 count=3 "
                        "cells=\"0,2:X_WIN:1 1,2:DRAW 2,2:O_WIN:2\"\n");
    run = process_run(CLIENT("--solve", "XXBOOBXOB", "--all"), "");
    assert_contains(out_of(run), "BEST MOVE: 0,2 (row,column, for X)\nCELL 0,2: X_WIN (wins in 1)\n"
                                 "CELL 1,2: DRAW (holds the draw)\nCELL 2,2: O_WIN (lost in 1)\n");
}

TEST(a_review_needs_no_server_and_does_not_blame_a_side_that_is_already_lost) {
    Process *run = process_run(
        CLIENT("--review", "4,4 3,3 4,5 3,4 8,0 3,5 0,8 3,6 3,7 3,2", "--size", "9", "--k", "5"),
        "");
    assert_contains(out_of(run), "X at 0,8 was a blunder");
    assert_contains(out_of(run), "X at 3,7 was good");
    run = process_run(CLIENT("--review", "1,1; 0,1", "--size", "3", "--format", "json"), "");
    assert_contains(out_of(run),
                    "{\"count\":2,\"x_accuracy\":100,\"o_accuracy\":0,\"moves\":[{\"ply\":1,");
    run = process_run(CLIENT("--local", "--size", "3"), "A\nB\n1,1\n0,1\nresign\nreview\n");
    assert_contains(out_of(run), "2. O at 0,1 was a blunder");
}

TEST(a_bot_stays_for_the_next_opponent) {
    const Server server = server_start(NO_WORDS);
    Process *bot = client_start(server, WORDS("--bot", "sleep 100", "--size", "3", "--stay"));
    for (int visit = 0; visit < 2; visit++) {
        Peer *peer = peer_dial(server.port);
        peer_ask(peer, "NEW 3", "OK NEW");
        peer_expect(peer, "* START");
        peer_ask(peer, "QUIT", "OK QUIT");
        expect_out(bot, "Final score");
    }
}

TEST(a_script_gets_each_answer_before_it_sends_the_next_board) {
    Process *run = process_start(CLIENT("--state", "-", "--format", "line"), NO_WORDS, NULL);
    process_type(run, "---------\n");
    expect_out(run, "status=NEW");
    process_type(run, "XXX\n.OO\n...\n");
    expect_out(run, "status=X_WIN");
}

// A brain that answers each request for a move by running the next of its arguments.
static const char *brain(const char *answers) {
    static const char script[] =
        "while read -r line; do echo \"DEBUG $line\"; case $line in\n"
        "START*) echo OK ;; BEGIN* | TURN* | DONE* | PLAY*) eval \"$1\"; shift ;;\n"
        "esac; done\n";
    write_file(scratch("brain"), script, strlen(script));
    return format("sh %s %s", scratch("brain"), answers);
}

static Process *join_as_brain(Peer **host, const char *options, const char *answers) {
    const Server server = server_start(NO_WORDS);
    *host = peer_dial(server.port);
    peer_ask(*host, format("NEW %s vs=friend", options), "OK NEW");
    return client_start(server, WORDS("--join", (*host)->game, "--bot",
                                      format("gomocup:%s", brain(answers)), "--move-ms", "1"));
}

TEST(a_brain_is_told_the_game_with_x_as_the_column) {
    Peer *host = NULL;
    Process *client = join_as_brain(&host, "5 k=3 first=them from=\"0,1 4,3\"",
                                    "'echo SUGGEST 2,0' 'echo 2,0' 'echo 3,0'");
    peer_expect(host, "* MOVE at=0,2");
    peer_ask(host, "MOVE 3,1", "OK MOVE");
    peer_expect(host, "* END result=X_WIN");
    expect_err(client, "START 5\n");
    expect_err(client, "INFO win_length 3\n");
    expect_err(client, "BOARD\nbrain: DEBUG 1,0,1\nbrain: DEBUG 3,4,2\nbrain: DEBUG DONE\n");
    expect_err(client, "PLAY 2,0\n");
    expect_err(client, "TURN 1,3\n");
    peer_ask(host, "AGAIN", "OK AGAIN");
    peer_ask(host, "QUIT", "OK QUIT");
    assert_int_equal(process_wait(client), 0);
    assert_contains(out_of(client), "Final score: ");
}

TEST(a_brain_that_fails_resigns_and_gets_another_round) {
    static const char *const failures[][2] = {
        {"exit", "ended without a move"},
        {"'echo 1,1'", "played x=1, y=1, which is taken"},
        {"'echo 3,0'", "played x=3, y=0, which is off the board"},
        {"'echo pass'", "said 'pass' in place of a move"},
        {"'sleep 100'", "was silent for 3.0 seconds"},
    };
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        Peer *host = NULL;
        Process *client = join_as_brain(&host, "3 first=me from=1,1", failures[i][0]);
        peer_expect(host, "* END result=X_WIN reason=resign");
        expect_err(client, format("The brain %s, so it resigns this round.", failures[i][1]));
        peer_ask(host, "AGAIN", "OK AGAIN");
        peer_expect(host, "* START round=2");
        peer_ask(host, "QUIT", "OK QUIT");
        assert_int_equal(process_wait(client), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_line_is_the_servers_own_reply),
        CASE(json_has_one_object_for_each_board),
        CASE(a_review_needs_no_server_and_does_not_blame_a_side_that_is_already_lost),
        CASE(a_bot_stays_for_the_next_opponent),
        CASE(a_script_gets_each_answer_before_it_sends_the_next_board),
        CASE(a_brain_is_told_the_game_with_x_as_the_column),
        CASE(a_brain_that_fails_resigns_and_gets_another_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
