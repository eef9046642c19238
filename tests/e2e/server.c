// The real server as a process: starting, listening, logging, and bearing what clients do to it.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/peer.h"

static void assert_fails(const char *const *flags, int status, const char *complaint) {
    Process *server = process_start(WORDS(program("ttt-server")), flags, "/dev/null");
    assert_int_equal(process_wait(server), status);
    assert_contains(err_of(server), complaint);
    assert_string_equal(out_of(server), "");
}

TEST(wrong_usage_names_the_flag) {
    assert_fails(WORDS("--no-such-flag"), 2, "--help");
    assert_fails(WORDS("--port", "70000"), 2, "--port: '70000'");
    assert_fails(WORDS("7333"), 2, "--port N");
    assert_fails(WORDS("--sync", "maybe"), 2, "full|normal");
    assert_fails(WORDS("--log-level", "loud"), 2, "error|warn|info|debug");
    assert_fails(WORDS("--public", "--bind", "::1"), 2, "either");
    assert_fails(WORDS("--db", ""), 2, "empty");
    assert_fails(WORDS("--tls-port", "0"), 2, "go together");
    assert_fails(WORDS("--port", "0", "--bind", "192.0.2.1"), 1, "not an address of this machine");
}

TEST(a_busy_port_is_named_with_its_flag) {
    const int port = server_start(NO_WORDS).port;
    assert_fails(WORDS("--port", format("%d", port)), 1, format("port %d is already in use", port));
    assert_fails(WORDS("--port", format("%d", port)), 1, "--port N");
}

TEST(it_listens_on_loopback_and_says_how_to_let_others_in) {
    const Server server = server_start(NO_WORDS);
    assert_contains(out_of(server.process), "listening on 127.0.0.1:");
    assert_contains(out_of(server.process), "--public");
    if (!strstr(out_of(server.process), "[::1]")) skip(); // this machine has no IPv6
    peer_ask(peer_dial_at("::1", server.port), "PING", "OK PING");
    Process *client =
        process_run(WORDS(program("ttt-client"), format("[::1]:%d", server.port), "--list"), "");
    assert_contains(out_of(client), "no public games");
}

TEST(one_address_can_be_chosen) {
    const Server server = server_start(WORDS("--bind", "127.0.0.2"));
    assert_contains(out_of(server.process), format("ttt-client 127.0.0.2:%d", server.port));
    peer_ask(peer_dial_at("127.0.0.2", server.port), "PING", "OK PING");
}

TEST(replies_end_as_the_latest_command_did) {
    Peer *peer = peer_dial(server_start(NO_WORDS).port);
    const char *commands = "PING\r\nPING\nPING\rPING";
    peer_write(peer, commands, strlen(commands));
    peer_end_input(peer);
    assert_contains(peer_read_all(peer), "OK PING\r\nOK PING\nOK PING\r\nOK PING\r\n");
}

TEST(a_program_gets_no_guidance) {
    Peer *peer = peer_dial(server_start(NO_WORDS).port);
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_send(peer, "NEW 3 vs=self\n1,1\nBOARD\nRESIGN\nQUIT");
    assert_lacks(peer_read_all(peer), "#");
}

TEST(a_browser_is_turned_away_with_nothing_run) {
    const Server server = server_start(NO_WORDS);
    const char *paths[] = {"/", format("/%s", repeat("a", 5000))};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Peer *peer = peer_dial(server.port);
        peer_send(peer, format("POST %s HTTP/1.1\r\nHost: x\r\n\r\nNEW 3", paths[i]));
        const char *response = peer_read_all(peer);
        assert_contains(response, "HTTP/1.1 400");
        assert_lacks(response, "OK NEW");
    }
}

TEST(the_toss_goes_both_ways) {
    const Server server = server_start(WORDS("--log-level", "warn"));
    Peer *peer = peer_dial(server.port);
    int starts = 0;
    for (int i = 0; i < 200; i++) {
        peer_ask(peer, "NEW 3 vs=self other=Bob", "OK NEW");
        starts += strcmp(field_of(peer_expect(peer, "* START"), "x_name"), "Bob") == 0;
        peer_ask(peer, "LEAVE", "OK LEAVE");
    }
    assert_in_range(starts, 50, 150);
    assert_int_equal(process_stop(server.process, SIGINT), 0);
    assert_string_equal(err_of(server.process), "");
}

TEST(the_log_is_fields_and_holds_no_token) {
    const Server server = server_start(WORDS("--log-level", "debug"));
    const Pair pair = pair_start(server, "3");
    pair_play(pair.x, pair.o, X_WINS);
    peer_ask(peer_dial(server.port), format("RESUME %s", pair.x->token), "OK RESUME");
    kill(server.process->pid, SIGHUP);
    expect_err(server.process, "event=nothing_to_reload");
    server_stop(server);
    const char *log = err_of(server.process);
    assert_contains(
        log,
        format("level=info event=game_started game=%s address=127.0.0.1 x_name=Ann o_name=Bob\n",
               pair.x->game));
    assert_contains(log, "event=round_ended");
    assert_lacks(log, pair.x->token);
}

TEST(a_log_that_nobody_reads_stops_no_game) {
    const Server server = server_start(NO_WORDS);
    Peer *peer = peer_dial(server.port);
    for (int i = 0; i < 1000; i++) {
        peer_ask(peer, "NEW 3 vs=self", "OK NEW");
        peer_ask(peer, "LEAVE", "OK LEAVE");
    }
    char bytes[65536];
    assert_true(read(server.process->err.fd, bytes, sizeof bytes) > 0);
    peer_ask(peer, "NEW 3", "OK NEW");
    expect_err(server.process, "event=log_lines_dropped");
}

TEST(a_million_pipelined_commands_are_all_answered) {
    enum { COMMANDS = 1000000 };
    Peer *peer = peer_dial(server_start(NO_WORDS).port);
    const char *unsent = repeat("PING\nNEW 2\n", COMMANDS / 2);
    const char *end = unsent + strlen(unsent);
    peer_ask(peer, "HELLO 1", "OK HELLO");
    for (int replies = 0; replies < COMMANDS; replies++) {
        const bool must_wait = !strchr(peer->input.data + peer->input_used, '\n');
        const ssize_t size = must_wait && unsent < end
                                 ? send(peer->fd, unsent, (size_t)(end - unsent), MSG_DONTWAIT)
                                 : 0;
        if (size > 0) unsent += size;
        assert_int_equal(peer_read_line(peer)[0], replies % 2 == 0 ? 'O' : 'E');
    }
}

TEST(someone_who_never_reads_is_no_longer_read_and_delays_nobody) {
    const Server server = server_start(NO_WORDS);
    const Pair pair = pair_start(server, "3");
    const Peer *deaf = peer_dial(server.port);
    const char *flood = repeat("HELP\n", 20000);
    size_t taken = 0;
    for (int refusals = 0; refusals < 50; peer_ask(pair.x, "PING", "OK PING")) {
        const ssize_t size = send(deaf->fd, flood, strlen(flood), MSG_DONTWAIT);
        refusals = size < 0 ? refusals + 1 : 0;
        taken += size < 0 ? 0 : (size_t)size;
        assert_true(taken < 64 << 20);
    }
    pair_play(pair.x, pair.o, X_WINS);
    server_stop(server);
}

// The server is stopped meanwhile, so that it learns of both at once.
TEST(an_end_or_a_reset_behind_the_last_bytes_is_noticed) {
    const Server server = server_start(NO_WORDS);
    for (int way = 0; way < 6; way++) {
        const Pair pair = pair_start(server, "3");
        const char *bytes = WORDS("PING\n", "PI", "\n")[way % 3];
        kill(server.process->pid, SIGSTOP);
        waitpid(server.process->pid, NULL, WUNTRACED);
        peer_write(pair.x, bytes, strlen(bytes));
        if (way < 3) {
            peer_end_input(pair.x);
        } else {
            setsockopt(pair.x->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                       sizeof(struct linger));
            peer_close(pair.x);
        }
        kill(server.process->pid, SIGCONT);
        peer_expect(pair.o, "* AWAY");
    }
}

TEST(a_full_server_says_so_and_admits_again_later) {
    const Server server = server_start(WORDS("--max-connections", "2"));
    const Pair pair = pair_start(server, "3");
    peer_expect(peer_dial(server.port), "* BYE reason=full");
    peer_close(pair.x);
    peer_expect(pair.o, "* AWAY");
    peer_ask(peer_dial(server.port), "STATS", "OK STATS connections=2 games=1");
}

static void limit_descriptors(Server server, int limit) {
    const Process *prlimit = process_run(
        WORDS("prlimit", format("--nofile=%d:200", limit), format("--pid=%d", server.process->pid)),
        "");
    assert_int_equal(prlimit->status, 0);
}

static int first_free_descriptor(Server server) {
    int fd = 0;
    while (access(format("/proc/%d/fd/%d", server.process->pid, fd), F_OK) == 0)
        fd++;
    return fd;
}

TEST(out_of_descriptors_it_refuses_newcomers_and_keeps_its_games) {
    // It raises its own limit at first. Then that is lowered to what it uses, so that accept fails.
    const Server server =
        server_await(process_start(WORDS("prlimit", "--nofile=40:200", program("ttt-server")),
                                   WORDS("--port", "0"), "/dev/null"));
    const Pair pair = pair_start(server, "3");
    for (int i = 0; i < 50; i++)
        peer_ask(peer_dial(server.port), "PING", "OK PING");
    limit_descriptors(server, first_free_descriptor(server));
    for (int i = 0; i < 20; i++)
        peer_expect(peer_dial(server.port), "* BYE reason=full");
    pair_play(pair.x, pair.o, X_WINS);
}

TEST(a_server_that_cannot_wait_for_events_ends_and_keeps_its_games) {
    const char *const *flags = WORDS("--port", "0", "--db", scratch("games.db"));
    const Server server = server_await(process_start(
        WORDS("env", "EVENT_NOEPOLL=1", "prlimit", "--nofile=200", program("ttt-server")), flags,
        "/dev/null"));
    const Pair pair = pair_start(server, "3");
    for (int i = 0; i < 50; i++)
        peer_ask(peer_dial(server.port), "PING", "OK PING");
    limit_descriptors(server, 40); // poll refuses to watch more descriptors than the limit
    send(pair.x->fd, "PING\n", 5, MSG_NOSIGNAL);
    assert_int_equal(process_wait(server.process), 1);
    assert_contains(err_of(server.process), "event=event_loop_failed");
    peer_ask(peer_dial(server_start(flags).port), format("RESUME %s", pair.x->token), "OK RESUME");
}

TEST(connections_have_keepalive) {
    const Server server = server_start(NO_WORDS);
    peer_dial(server.port);
    peer_ask(peer_dial(server.port), "STATS", "OK STATS connections=2");
    // The kernel's table shows state 01 (established), two empty queues, and timer 02 (keepalive).
    const char *local = format(": 0100007F:%04X 0100007F:", server.port);
    bool has_timer = false;
    for (const char *row = read_file("/proc/net/tcp", NULL); (row = strstr(row, local)); row++)
        has_timer |= strncmp(row + strlen(local) + 4, " 01 00000000:00000000 02:", 25) == 0;
    assert_true(has_timer);
}

TEST(telnets_interrupt_gets_one_timing_mark_and_urgent_data_stalls_nothing) {
    const Server server = server_start(NO_WORDS);
    Peer *peer = peer_dial(server.port);
    char mark[3];
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_write(peer, "\xff\xf4\xff\xfd\x06", 5);
    assert_int_equal(recv(peer->fd, mark, sizeof mark, MSG_WAITALL), sizeof mark);
    assert_memory_equal(mark, "\xff\xfb\x06", sizeof mark);
    kill(server.process->pid, SIGSTOP);
    peer_write(peer, "PING\n\xff", 6);
    send(peer->fd, "\xf2", 1, MSG_OOB); // telnet's Synch
    peer_send(peer, "PING");
    kill(server.process->pid, SIGCONT);
    assert_string_equal(peer_read_line(peer), "OK PING");
    assert_string_equal(peer_read_line(peer), "OK PING");
}

// A second server's clock times the pause.
TEST(what_is_sent_in_time_to_a_paused_server_is_in_time) {
    const Server server = server_start(WORDS("--grace", "3"));
    const Pair timer = pair_start(server_start(NO_WORDS), "3 clock=4");
    const Pair timed = pair_start(server, "3 clock=3");
    const Pair dropped = pair_start(server, "3");
    Peer *back = peer_dial(server.port);
    peer_close(dropped.x);
    peer_expect(dropped.o, "* AWAY");
    kill(server.process->pid, SIGSTOP);
    peer_send(timed.x, "1,1");
    peer_send(back, format("RESUME %s", dropped.x->token));
    peer_expect(timer.x, "* END reason=time");
    kill(server.process->pid, SIGCONT);
    peer_expect(timed.x, "OK MOVE");
    peer_expect(back, "OK RESUME");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(telnets_interrupt_gets_one_timing_mark_and_urgent_data_stalls_nothing),
        CASE(what_is_sent_in_time_to_a_paused_server_is_in_time),
        CASE(wrong_usage_names_the_flag),
        CASE(a_busy_port_is_named_with_its_flag),
        CASE(it_listens_on_loopback_and_says_how_to_let_others_in),
        CASE(one_address_can_be_chosen),
        CASE(replies_end_as_the_latest_command_did),
        CASE(a_program_gets_no_guidance),
        CASE(a_browser_is_turned_away_with_nothing_run),
        CASE(the_toss_goes_both_ways),
        CASE(the_log_is_fields_and_holds_no_token),
        CASE(a_log_that_nobody_reads_stops_no_game),
        CASE(a_million_pipelined_commands_are_all_answered),
        CASE(someone_who_never_reads_is_no_longer_read_and_delays_nobody),
        CASE(an_end_or_a_reset_behind_the_last_bytes_is_noticed),
        CASE(a_full_server_says_so_and_admits_again_later),
        CASE(out_of_descriptors_it_refuses_newcomers_and_keeps_its_games),
        CASE(a_server_that_cannot_wait_for_events_ends_and_keeps_its_games),
        CASE(connections_have_keepalive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
