// The web port beneath the browser: HTTP, the upgrade, and frames.
#include <sys/socket.h>

#include "tests/support/peer.h"

static Server start_web(void) {
    return server_start(WORDS("--web-port", "0", "--web-url", "https://example.org/ttt"));
}

static const char *request(Server server, const char *line, const char *headers) {
    Peer *peer = peer_dial(server.web_port);
    peer_send(peer, format("%s HTTP/1.1\r\nHost: game.test\r\n%s\r", line, headers));
    return peer_read_all(peer);
}

TEST(the_page_comes_with_a_strict_policy) {
    const Server server = start_web();
    const char *page = request(server, "GET /?from=chat", "");
    assert_contains(page, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert_contains(page, read_file(SOURCE_DIR "/client/web/index.html", NULL));
    assert_contains(request(server, "GET /main.js", ""), "Content-Type: text/javascript");
    assert_lacks(request(server, "HEAD /", ""), "<html");
    assert_contains(request(server, "GET /healthz", ""), "HTTP/1.1 200");
    assert_contains(request(server, "GET /../CMakeLists.txt", ""), "HTTP/1.1 404");
    assert_contains(request(server, "GET /ws", ""), "HTTP/1.1 426");
    assert_lacks(request(server, "POST /", "Content-Length: 0\r\n"), "200");
    assert_lacks(request(server, "GET /", format("Cookie: %s\r\n", repeat("a", 17000))), "200 OK");
    server_stop(server);
}

TEST(metrics_count_what_happened) {
    const Server server = start_web();
    const Pair pair = pair_start(server, "3");
    pair_play(pair.x, pair.o, X_WINS);
    peer_ask(pair.o, "2,2", "ERR GAME_OVER");
    const char *metrics = request(server, "GET /metrics", "");
    const char *const *wanted =
        WORDS("# TYPE ttt_moves_total counter\nttt_moves_total 5\n", "\nttt_connections 2\n",
              "\nttt_games 1\n", "\nttt_rounds_total 1\n",
              "\nttt_errors_total{code=\"GAME_OVER\"} 1\n", "\nttt_commit_seconds_count 1\n");
    for (; *wanted; wanted++)
        assert_contains(metrics, *wanted);
}

TEST(only_this_site_may_upgrade) {
    const Server server = start_web();
    const char *const origins[][2] = {{"http://game.test", "101"},
                                      {"https://GAME.test", "101"},
                                      {"https://example.org", "101"},
                                      {"https://elsewhere.example", "403"},
                                      {"http://game.test:81", "403"},
                                      {"http://game.test.example", "403"},
                                      {"null", "403"}};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        assert_contains(peer_upgrade(peer_dial(server.web_port), "/ws",
                                     format("Origin: %s\r\n", origins[i][0])),
                        format("HTTP/1.1 %s", origins[i][1]));
    // The example of RFC 6455.
    assert_contains(peer_upgrade(peer_dial(server.web_port), "/ws", ""),
                    "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

TEST(behind_any_proxy_the_page_shows_its_pass) {
    const Server server = start_web();
    const char *origin = "Origin: https://outside.example\r\n";
    const char *pass = format("%.16s", strstr(request(server, "GET /pass", ""), "\r\n\r\n") + 4);
    assert_contains(peer_upgrade(peer_dial(server.web_port), format("/ws?pass=%s", pass), origin),
                    "HTTP/1.1 101");
    assert_contains(peer_upgrade(peer_dial(server.web_port), "/ws?pass=", origin), "HTTP/1.1 403");
    expect_err(server.process, "event=websocket_refused address=127.0.0.1 cause=\"The page is");
}

TEST(only_a_trusted_proxy_says_who_a_visitor_is) {
    const char *forwarded = "X-Forwarded-For: 203.0.113.66\r\nX-Forwarded-Host: a.example\r\n"
                            "X-Forwarded-For: 192.0.2.7, 10.0.0.1\r\nOrigin: https://a.example\r\n";
    assert_contains(peer_upgrade(peer_dial(start_web().web_port), "/ws", forwarded), " 403");
    const Server server = server_start(WORDS("--web-port", "0", "--trust-proxy",
                                             "127.0.0.1,10.0.0.0/8", "--max-per-address", "1"));
    Peer *peer = peer_dial(server.web_port);
    peer_upgrade(peer, "/ws", forwarded);
    peer_ask(peer, "NEW 3", "OK NEW");
    assert_contains(expect_err(server.process, "event=game_opened"), "address=192.0.2.7 ");
    assert_contains(peer_upgrade(peer_dial(server.web_port), "/ws", forwarded), " 503");
    assert_contains(
        peer_upgrade(peer_dial(server.web_port), "/ws", "X-Forwarded-For: 192.0.2.8\r\n"), " 101");
    server_stop(server);
}

TEST(odd_requests_get_the_right_refusal) {
    const Server server = start_web();
    for (const char *const *line = WORDS("GET //x/metrics", "GET /metrics#x"); *line; line++)
        assert_contains(request(server, *line, ""), "HTTP/1.1 404");
    assert_contains(request(server, "GET http://game.test/metrics?x", ""), "ttt_games");
    assert_contains(request(server, "GET /ws", ""), "\r\nUpgrade: websocket\r\n");
    assert_contains(request(server, "GET /", repeat("a: b\r\n", 300)), "HTTP/1.1 431");
    assert_contains(request(server, "GET /", "Transfer-Encoding: chunked\r\n"), "HTTP/1.1 400");
    const char *const parts[] = {"Host: a\r\n", "Connection: Upgrade\r\n",
                                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"};
    for (size_t wrong = 0; wrong < COUNT_OF(parts); wrong++) {
        Peer *peer = peer_dial(server.web_port);
        peer_send(peer, format("GET /ws HTTP/1.1\r\nUpgrade: websocket\r\n"
                               "Sec-WebSocket-Version: 13\r\n%s%s%s\r",
                               wrong == 0 ? "" : parts[0], wrong == 1 ? "" : parts[1],
                               wrong == 2 ? "Sec-WebSocket-Key: !!!!!!!!!!!!!!!!!!!!!!==\r\n"
                                          : parts[2]));
        assert_contains(peer_read_line(peer), "HTTP/1.1 400");
    }
    server_stop(server);
}

// The first reply shows that the bytes went straight to the session, and were not gathered.
TEST(a_message_of_tiny_fragments_is_read_as_it_comes_and_still_has_its_limit) {
    Peer *peer = peer_connect(start_web(), OVER_WEBSOCKET);
    int opcode = 0;
    peer_write_frame(peer, 0x01, "HELLO 1\n", 8);
    peer_expect(peer, "OK HELLO");
    for (int i = 0; i < 65536; i++)
        peer_write_frame(peer, 0x00, "a", 1);
    assert_memory_equal(peer_read_frame(peer, &opcode), "\x03\xf1", 2); // 1009
}

TEST(fragments_pings_and_links) {
    Peer *peer = peer_connect(start_web(), OVER_WEBSOCKET);
    int opcode = 0;
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_write_frame(peer, 0x01, "NEW 3 vs=", 9);
    peer_write_frame(peer, 0x89, "hello", 5);
    assert_string_equal(peer_read_frame(peer, &opcode), "hello");
    assert_int_equal(opcode, 0xa);
    peer_write_frame(peer, 0x80, "friend", 6);
    const char *reply = peer_expect(peer, "OK NEW");
    assert_string_equal(field_of(reply, "link"),
                        format("https://example.org/ttt/#%s", field_of(reply, "game")));
}

TEST(an_oversized_message_closes_the_socket) {
    const Server server = start_web();
    Peer *peer = peer_connect(server, OVER_WEBSOCKET);
    int opcode = 0;
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_ask(peer, repeat("a", 65536), "ERR LINE_TOO_LONG");
    peer_send(peer, repeat("a", 65537));
    assert_memory_equal(peer_read_frame(peer, &opcode), "\x03\xf1", 2); // 1009
    assert_null(peer_read_line(peer));
    server_stop(server);
}

TEST(a_long_answer_is_whole_and_a_ping_flood_is_not_read) {
    const Server server = start_web();
    Peer *peer = peer_connect(server, OVER_WEBSOCKET);
    for (int i = 0; i < 1000; i++)
        peer_send(peer, "HELP");
    for (int i = 0; i < 1000; i++)
        peer_expect(peer, "OK HELP");

    Peer *other = peer_dial(server.port);
    const char *pings = repeat(format("\x89\xfd%s", repeat("a", 129)), 100);
    size_t taken = 0;
    for (int refusals = 0; refusals < 50; peer_ask(other, "PING", "OK PING")) {
        const size_t offset = taken % strlen(pings);
        const ssize_t size = send(peer->fd, pings + offset, strlen(pings) - offset, MSG_DONTWAIT);
        refusals = size < 0 ? refusals + 1 : 0;
        taken += size < 0 ? 0 : (size_t)size;
        assert_true(taken < 64 << 20);
    }
    server_stop(server);
}

TEST(a_request_that_never_ends_counts_as_a_connection_and_is_cut_off) {
    const Server server = server_start(WORDS("--web-port", "0", "--max-connections", "2"));
    Peer *player = peer_connect(server, OVER_WEBSOCKET);
    peer_ask(player, "HELLO 1", "OK HELLO");
    Peer *dawdler = peer_dial(server.web_port);
    peer_send(dawdler, "GET / HTTP/1.1\r");
    assert_string_equal(request(server, "GET /healthz", ""), "");
    assert_lacks(peer_read_all(dawdler), "200");
    assert_contains(request(server, "GET /healthz", ""), "HTTP/1.1 200");
    // A second wait, so that the WebSocket has surely been silent for longer than a request may be.
    assert_string_equal(peer_read_all(peer_dial(server.web_port)), "");
    peer_ask(player, "PING", "OK PING");
    server_stop(server);
}

TEST(a_bad_url_is_refused) {
    const char *const *urls =
        WORDS("example.org", "https://", "https://example.org/#x", "https://a b");
    for (; *urls; urls++)
        assert_int_equal(
            process_run(WORDS(program("ttt-server"), "--web-port", "0", "--web-url", *urls), "")
                ->status,
            2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_page_comes_with_a_strict_policy),
        CASE(metrics_count_what_happened),
        CASE(only_this_site_may_upgrade),
        CASE(behind_any_proxy_the_page_shows_its_pass),
        CASE(only_a_trusted_proxy_says_who_a_visitor_is),
        CASE(odd_requests_get_the_right_refusal),
        CASE(a_message_of_tiny_fragments_is_read_as_it_comes_and_still_has_its_limit),
        CASE(fragments_pings_and_links),
        CASE(an_oversized_message_closes_the_socket),
        CASE(a_long_answer_is_whole_and_a_ping_flood_is_not_read),
        CASE(a_request_that_never_ends_counts_as_a_connection_and_is_cut_off),
        CASE(a_bad_url_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
