// The real client when its link, its server or its own process is lost.
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>

#include "tests/support/peer.h"

typedef struct {
    Server server;
    const char *code;
    Process *ann; // X
    Process *bob;
} Game;

static Game start_game(void) {
    Game game = {.server = server_start(WORDS("--db", scratch("games.db")))};
    game.ann = client_start(game.server,
                            WORDS("--invite", "--first", "me", "--size", "3", "--name", "Ann"));
    game.code = expect_out(game.ann, "--join ");
    game.bob = client_start(game.server, WORDS("--join", game.code, "--name", "Bob"));
    process_type(game.ann, "0,0\n");
    expect_out(game.bob, "O's turn: ");
    return game;
}

static void finish_game(Process *ann, Process *bob) {
    process_type(bob, "1,0\n1,1\n");
    process_type(ann, "0,1\n0,2\nn\n");
    expect_out(ann, "Final score: Ann 1, Bob 0, draws 0");
    expect_out(bob, "Final score: Ann 1, Bob 0, draws 0");
    assert_int_equal(process_wait(ann) + process_wait(bob), 0);
}

TEST(two_clients_ride_out_a_killed_server) {
    const Game game = start_game();
    process_stop(game.server.process, SIGKILL);
    expect_out(game.bob, "Reconnecting...");
    server_start(WORDS("--db", scratch("games.db"), "--port", format("%d", game.server.port)));
    finish_game(game.ann, game.bob);
    assert_contains(out_of(game.bob), "Reconnected.");
    assert_lacks(out_of(game.bob), "taken");
}

// Never change this line of text: it is how version 1.0.0 saved a seat.
TEST(a_seat_that_an_older_client_saved_is_taken_back) {
    const Server server = server_start(NO_WORDS);
    Peer *peer = peer_dial(server.port);
    const char *reply = peer_ask(peer, "NEW 3 vs=self", "OK NEW");
    const char *seat = format("host=127.0.0.1 port=%d tls=no tls_ca=\"\" game=%s token=%s\n",
                              server.port, field_of(reply, "game"), field_of(reply, "token"));
    peer_ask(peer, "1,1", "OK MOVE");
    mkdir(scratch("ttt"), 0700);
    mkdir(scratch("ttt/seats"), 0700);
    write_file(scratch("ttt/seats/seat-quuNEB"), seat, strlen(seat));
    expect_out(process_start(WORDS(program("ttt-client"), "--resume"), NO_WORDS, NULL),
               "O's turn: ");
}

TEST(a_killed_client_is_offered_its_own_seat_and_no_other) {
    const Game game = start_game();
    glob_t seats;
    struct stat file;
    assert_int_equal(glob(scratch("ttt/seats/*"), 0, NULL, &seats), 0);
    assert_int_equal(stat(seats.gl_pathv[0], &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    globfree(&seats);
    assert_contains(err_of(process_run(WORDS(program("ttt-client"), "--resume"), "")),
                    "no saved seat");

    process_stop(game.ann, SIGKILL);
    expect_out(game.bob, "Ann lost the connection");
    Process *ann = client_start(game.server, NO_WORDS);
    expect_out(ann, format("seat in game %s. Take it back?", game.code));
    process_type(ann, "y\n");
    expect_out(game.bob, "Ann is back.");

    assert_int_equal(process_stop(game.bob, SIGHUP), 0);
    Process *bob = process_start(WORDS(program("ttt-client"), "--resume"), NO_WORDS, NULL);
    expect_out(bob, "You are O.");
    finish_game(ann, bob);
    assert_int_equal(glob(scratch("ttt/seats/*"), 0, NULL, &seats), GLOB_NOMATCH);
    globfree(&seats);
}

TEST(a_seat_that_has_lapsed_leads_on_to_a_new_game) {
    const Game game = start_game();
    process_stop(game.ann, SIGTERM);
    process_stop(game.bob, SIGINT);
    Process *script = client_start(game.server, NO_WORDS);
    process_type(script, "3\nquit\n");
    expect_out(script, "Board size (3 to 9): 3\n");
    process_wait(script);
    Process *ann = client_start(game.server, NO_WORDS);
    process_type(ann, "y\n");
    expect_out(ann, "That game has ended. Bob resigned. Ann wins! Final score: Ann 1, Bob 0, draws "
                    "0\nBoard size");
}

// The test plays the server, up to the client's first move.
static Peer *seat_client(int *listener, Process **client) {
    int port = 0;
    *listener = listen_locally(&port);
    *client = client_start((Server){.port = port},
                           WORDS("--join", "ABCDEF", "--name", "Ann", "--no-tls", "--guest"));
    process_type(*client, "1,1\n");
    Peer *link = accept_peer(*listener);
    assert_string_equal(peer_read_line(link), "HELLO 1");
    peer_send(link, "OK HELLO features=subscribe");
    assert_string_equal(peer_read_line(link), "NAME Ann");
    assert_string_equal(peer_read_line(link), "JOIN ABCDEF");
    peer_send(link, "OK NAME\nOK JOIN game=ABCDEF n=3 k=3 token=abc\n* START game=ABCDEF n=3 k=3 "
                    "round=1 phase=playing board=BBBBBBBBB turn=X you=X");
    assert_string_equal(peer_read_line(link), "MOVE 1,1 if=ABCDEF/1/playing/0/0");
    return link;
}

TEST(a_silent_link_is_noticed_and_the_move_in_flight_is_sent_again) {
    int listener = 0;
    Process *client = NULL;
    assert_string_equal(peer_read_line(seat_client(&listener, &client)), "PING");
    expect_out(client, "the server is silent");
    Peer *link = accept_peer(listener);
    assert_string_equal(peer_read_line(link), "HELLO 1");
    assert_string_equal(peer_read_line(link), "RESUME abc");
    peer_send(link, "OK HELLO features=subscribe\nOK RESUME game=ABCDEF n=3 k=3 round=1 "
                    "phase=playing board=BBBBBBBBB "
                    "turn=X you=X");
    assert_string_equal(peer_read_line(link), "MOVE 1,1 if=ABCDEF/1/playing/0/0");
}

TEST(a_replaced_client_does_not_come_back) {
    int listener = 0;
    Process *client = NULL;
    peer_send(seat_client(&listener, &client), "* BYE reason=replaced");
    assert_int_equal(process_wait(client), 1);
    assert_contains(err_of(client), "taken over");
}

TEST(a_full_server_or_a_stranger_is_named) {
    const char *const cases[][2] = {{"* BYE reason=full", "the server is full"},
                                    {repeat("x", 20000), "too long"},
                                    {"HTTP/1.1 400 Bad Request", "not a ttt-server"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int port = 0;
        const int listener = listen_locally(&port);
        Process *client = client_start((Server){.port = port}, WORDS("--no-tls"));
        Peer *link = accept_peer(listener);
        peer_read_line(link);
        peer_send(link, cases[i][0]);
        peer_close(link);
        assert_int_equal(process_wait(client), 1);
        assert_contains(err_of(client), cases[i][1]);
    }
}

TEST(a_full_server_is_not_taken_for_one_without_tls) {
    const Server server = server_start(WORDS("--max-connections", "1"));
    peer_ask(peer_dial(server.port), "PING", "OK PING");
    expect_err(client_start(server, NO_WORDS), "the server is full");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(two_clients_ride_out_a_killed_server),
        CASE(a_seat_that_an_older_client_saved_is_taken_back),
        CASE(a_killed_client_is_offered_its_own_seat_and_no_other),
        CASE(a_seat_that_has_lapsed_leads_on_to_a_new_game),
        CASE(a_silent_link_is_noticed_and_the_move_in_flight_is_sent_again),
        CASE(a_replaced_client_does_not_come_back),
        CASE(a_full_server_is_not_taken_for_one_without_tls),
        CASE(a_full_server_or_a_stranger_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
