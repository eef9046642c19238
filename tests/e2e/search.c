// Searches on the real server's threads. CI also runs this under ThreadSanitizer.
// Who waits for whom is tested in unit/workers.c, where no budget can run out first.
#include <sys/socket.h>

#include "tests/support/peer.h"

// Both lines run in one tick, so the first reply shows that the search has been taken on.
static Peer *start_hard_search(Server server) {
    Peer *asker = peer_dial(server.port);
    peer_send(asker, format("HELLO 1\nSOLVE %s k=5", repeat("B", 81)));
    peer_expect(asker, "OK HELLO");
    return asker;
}

TEST(a_search_that_a_move_interrupts_is_still_answered_in_order) {
    const Server server = server_start(WORDS("--threads", "1"));
    const Pair pair = pair_start(server, "3");
    Peer *asker = start_hard_search(server);
    peer_send(asker, "PING");
    pair_play(pair.x, pair.o, X_WINS);
    peer_ask(pair.x, "NEW 3 vs=computer first=them", "OK NEW");
    peer_expect(pair.x, "* MOVE mark=X");
    assert_line(peer_read_line(asker), "OK SOLVE value=UNKNOWN best=...");
    assert_line(peer_read_line(asker), "OK PING");
    server_stop(server);
}

TEST(an_asker_who_stops_sending_gets_the_reply_and_nothing_else) {
    const Server server = server_start(NO_WORDS);
    Peer *asker = start_hard_search(server);
    setsockopt(asker->fd, SOL_SOCKET, SO_OOBINLINE, &(int){1}, sizeof(int));
    peer_end_input(asker);
    assert_memory_equal(peer_read_all(asker), "OK SOLVE", 8);
    server_stop(server);
}

TEST(many_games_against_the_computer_all_finish) {
    const Server server = server_start(WORDS("--threads", "3"));
    Peer *players[20];
    for (size_t i = 0; i < COUNT_OF(players); i++)
        peer_send(players[i] = peer_dial(server.port), "HELLO 1\nNEW 3 vs=computer first=me\n0,0");
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        peer_expect(players[i], "* MOVE at=1,1");
        peer_send(players[i], i % 2 ? "0,1" : "0,1\nRESIGN\nAGAIN\nQUIT");
    }
    for (size_t i = 1; i < COUNT_OF(players); i += 2) {
        peer_expect(players[i], "* MOVE at=0,2");
        peer_send(players[i], "1,0");
        peer_expect(players[i], "* END result=O_WIN");
    }
    start_hard_search(server);
    start_hard_search(server);
    server_stop(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_search_that_a_move_interrupts_is_still_answered_in_order),
        CASE(an_asker_who_stops_sending_gets_the_reply_and_nothing_else),
        CASE(many_games_against_the_computer_all_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
