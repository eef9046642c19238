// ttt-client through a link, and what the server does for proxies and for HTTPS.
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/peer.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

static Process *start_client(const char *link, const char *const *flags) {
    return process_start(WORDS(program("ttt-client"), link), flags, NULL);
}

static char *link_to(Server server) {
    return format("http://127.0.0.1:%d/", server.web_port);
}

static char *fetch(int port, bool uses_tls, const char *headers) {
    Peer *peer = peer_dial(port);
    if (uses_tls) peer_start_tls(peer);
    const char *request = format("GET /main.js HTTP/1.1\r\nHost: a\r\n%s\r\n", headers);
    peer_write(peer, request, strlen(request));
    return peer_read_all(peer);
}

static Server start_secure_server(int *https_port) {
    make_certificate("site");
    const Server server = server_start(WORDS("--https-port", "0", "--tls-cert", scratch("site.pem"),
                                             "--tls-key", scratch("site.key")));
    const char *line = strstr(out_of(server.process), "https on 127.0.0.1:");
    assert_non_null(line);
    *https_port = (int)strtol(strchr(line, ':') + 1, NULL, 10);
    return server;
}

TEST(a_link_finds_the_key_and_the_seat_that_were_saved_for_the_game_port) {
    const Server server = server_start(WORDS("--web-port", "0"));
    Process *ann = client_start(server, WORDS("--invite", "--name", "Ann", "--size", "3"));
    const char *code = expect_out(ann, "--join ");
    process_stop(ann, SIGKILL);

    assert_contains(
        out_of(process_run(WORDS(program("ttt-client"), link_to(server), "--history"), "")), code);
    ann = start_client(link_to(server), WORDS("--resume"));
    peer_ask(peer_connect(server, OVER_TCP), format("JOIN %s", code), "OK JOIN");
    expect_out(ann, "Round 1");
}

TEST(a_seat_that_was_taken_through_a_link_is_resumed_through_it) {
    const Server server = server_start(WORDS("--web-port", "0"));
    Process *ann = start_client(format("<%sindex.html?from=mail>", link_to(server)),
                                WORDS("--invite", "--name", "Ann", "--size", "3"));
    const char *invitation = format("ttt-client %s#", link_to(server));
    const char *code = expect_out(ann, invitation);
    process_stop(ann, SIGKILL);
    assert_string_equal(expect_out(start_client("--resume", NO_WORDS), invitation), code);
}

TEST(a_key_from_https_never_goes_out_unencrypted) {
    int port = 0;
    const Server server = start_secure_server(&port);
    const char *link = format("https://localhost:%d/", port);
    Process *ann = start_client(
        link, WORDS("--tls-ca", scratch("site.pem"), "--invite", "--name", "Ann", "--size", "3"));
    const char *code = expect_out(ann, format("%s#", link));
    process_stop(ann, SIGKILL);
    Process *plain = client_start(server, WORDS("--history"));
    process_wait(plain);
    assert_lacks(out_of(plain), code);
    assert_contains(
        out_of(process_run(
            WORDS(program("ttt-client"), link, "--tls-ca", scratch("site.pem"), "--history"), "")),
        code);

    assert_contains(err_of(process_run(WORDS(program("ttt-client"), link, "--list"), "")),
                    "not trusted");
    assert_contains(fetch(port, true, ""), "200 OK");
    server_stop(server);
}

TEST(a_wrong_link_gets_its_cause) {
    const Server server = server_start(WORDS("--web-port", "0"));
    const char *const cases[][2] = {
        {format("%selsewhere/", link_to(server)), "HTTP status 404"},
        {format("http://127.0.0.1:%d/", server.port), "is that the page's port"},
        {format("https://127.0.0.1:%d/", server.web_port), "start the link with http://"},
        {"example.invalid:8080/ttt/", "put http:// or https:// in front"},
        {"ftp://example.invalid/", "not like https://"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            err_of(process_run(WORDS(program("ttt-client"), cases[i][0], "--list"), "")),
            cases[i][1]);
}

TEST(a_file_that_the_browser_has_is_not_sent_again) {
    const Server server = server_start(WORDS("--web-port", "0"));
    assert_contains(fetch(server.web_port, false, "Accept-Encoding: gzip\r\n"),
                    "Content-Encoding: gzip");
    const char *tag = strstr(fetch(server.web_port, false, ""), "ETag: ") + strlen("ETag: ");
    const char *again =
        fetch(server.web_port, false, format("If-None-Match: \"old\", %.36s\r\n", tag));
    assert_contains(again, "304 Not Modified");
    assert_lacks(again, "import");
    assert_contains(fetch(server.web_port, false, "If-None-Match: \"old\"\r\n"), "import");
}

TEST(an_untrusted_proxy_is_named_once) {
    const Server server = server_start(WORDS("--web-port", "0"));
    for (int count = 0; count < 2; count++)
        fetch(server.web_port, false, "X-Forwarded-For: 192.0.2.1\r\n");
    server_stop(server);
    const char *advice = strstr(err_of(server.process), "add --trust-proxy 127.0.0.1");
    assert_non_null(advice);
    assert_lacks(advice, "untrusted_proxy");
}

TEST(a_quiet_websocket_is_pinged) {
    enum { PING = 9 };
    Peer *peer = peer_connect(server_start(WORDS("--web-port", "0")), OVER_WEBSOCKET);
    for (int opcode = 0; opcode != PING;) // the greeting comes first
        assert_non_null(peer_read_frame(peer, &opcode));
}

TEST(a_link_may_come_in_brackets_or_quotes) {
    const Server server = server_start(WORDS("--web-port", "0"));
    for (const char *const *marks = WORDS("()", "<>", "\"\""); *marks; marks++) {
        const char *link = format("%c%s%c", (*marks)[0], link_to(server), (*marks)[1]);
        assert_int_equal(process_run(WORDS(program("ttt-client"), link, "--list"), "")->status, 0);
    }
}

static const char *invite_through(Server server) {
    Process *ann = start_client(link_to(server), WORDS("--invite", "--name", "Ann", "--size", "3"));
    const char *code = expect_out(ann, format("ttt-client %s#", link_to(server)));
    process_stop(ann, SIGKILL);
    return code;
}

// As behind two tunnels, or in two containers.
TEST(two_servers_with_one_game_port_each_keep_their_player) {
    const Server first = server_start(WORDS("--web-port", "0", "--db", scratch("first.db")));
    const char *port = format("%d", first.port);
    const char *code = invite_through(first);
    server_stop(first);
    const Server second = server_start(WORDS("--port", port, "--web-port", "0", "--db", "none"));
    invite_through(second);
    server_stop(second);
    server_start(WORDS("--port", port, "--web-port", format("%d", first.web_port), "--db",
                       scratch("first.db")));
    assert_contains(
        out_of(process_run(WORDS(program("ttt-client"), link_to(first), "--history"), "")), code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_link_finds_the_key_and_the_seat_that_were_saved_for_the_game_port),
        CASE(a_seat_that_was_taken_through_a_link_is_resumed_through_it),
        CASE(a_key_from_https_never_goes_out_unencrypted),
        CASE(a_wrong_link_gets_its_cause),
        CASE(a_file_that_the_browser_has_is_not_sent_again),
        CASE(an_untrusted_proxy_is_named_once),
        CASE(a_quiet_websocket_is_pinged),
        CASE(a_link_may_come_in_brackets_or_quotes),
        CASE(two_servers_with_one_game_port_each_keep_their_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
