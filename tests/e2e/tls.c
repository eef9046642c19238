// What the transcripts over TLS do not reach: trust, versions, reloads and the handshake's
// deadline.
#include <signal.h>

#include "tests/support/peer.h"

static Server start_secure(void) {
    make_certificate("first");
    return server_start(WORDS("--tls-port", "0", "--tls-cert", scratch("first.pem"), "--tls-key",
                              scratch("first.key")));
}

static Process *list_games(const char *host, int port, const char *trust) {
    return process_run(WORDS(program("ttt-client"), format("%s:%d", host, port), "--list", trust),
                       "");
}

static char *trusting(const char *name) {
    return format("--tls-ca=%s", scratch(name));
}

TEST(the_client_verifies_the_chain_and_the_host_name) {
    const Server server = start_secure();
    assert_int_equal(list_games("localhost", server.tls_port, trusting("first.pem"))->status, 0);
    assert_contains(err_of(list_games("localhost", server.tls_port, "--tls")),
                    "certificate is not trusted");
    assert_contains(err_of(list_games("127.0.0.1", server.tls_port, trusting("first.pem"))),
                    "another host name");
    assert_contains(err_of(list_games("localhost", server.tls_port, trusting("first.key"))),
                    "no certificate");
    assert_contains(err_of(list_games("localhost", server.tls_port, "--plain")), "add --tls");
    assert_contains(err_of(list_games("localhost", server.port, "--tls")), "leave out --tls");
    server_stop(server);
}

TEST(a_certificate_that_an_authority_signed_can_itself_be_trusted) {
    make_certificate("authority");
    assert_int_equal(
        process_run(WORDS("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                          "/CN=leaf", "-addext", "subjectAltName=DNS:localhost", "-CA",
                          scratch("authority.pem"), "-CAkey", scratch("authority.key"), "-keyout",
                          scratch("leaf.key"), "-out", scratch("leaf.pem")),
                    "")
            ->status,
        0);
    const Server server = server_start(WORDS("--tls-port", "0", "--tls-cert", scratch("leaf.pem"),
                                             "--tls-key", scratch("leaf.key")));
    assert_int_equal(list_games("localhost", server.tls_port, trusting("leaf.pem"))->status, 0);
}

TEST(a_peer_that_resets_with_output_pending_is_dropped) {
    const Server server = start_secure();
    const Pair pair = pair_start(server, "3");
    Peer *peer = peer_connect(server, OVER_TLS);
    peer_ask(peer, format("RESUME %s", pair.x->token), "OK RESUME");
    peer_send(peer, repeat("HELP\n", 3000));
    peer_expect(peer, "OK HELP");
    peer_close(peer); // with input unread, which makes it a reset
    peer_expect(pair.o, "* AWAY");
    server_stop(server);
}

TEST(sighup_reloads_the_certificate_and_keeps_a_good_one) {
    const Server server = start_secure();
    Peer *early = peer_connect(server, OVER_TLS);
    make_certificate("first");
    assert_int_equal(list_games("localhost", server.tls_port, trusting("first.pem"))->status, 1);
    kill(server.process->pid, SIGHUP);
    expect_err(server.process, "event=certificate_reloaded");
    write_file(scratch("first.key"), "garbage", 7);
    kill(server.process->pid, SIGHUP);
    expect_err(server.process, "event=certificate_kept");
    assert_int_equal(list_games("localhost", server.tls_port, trusting("first.pem"))->status, 0);
    peer_ask(early, "PING", "OK PING");
    server_stop(server);
}

TEST(a_key_that_does_not_fit_is_refused_at_the_start) {
    make_certificate("first");
    make_certificate("second");
    Process *server =
        process_run(WORDS(program("ttt-server"), "--port", "0", "--tls-port", "0", "--tls-cert",
                          scratch("first.pem"), "--tls-key", scratch("second.key")),
                    "");
    assert_int_equal(server->status, 1);
    assert_contains(err_of(server), "--tls-key");
}

TEST(versions_before_1_2_are_refused) {
    const Server server = start_secure();
    for (int is_new = 0; is_new <= 1; is_new++) {
        Process *client = process_run(WORDS("openssl", "s_client", "-connect",
                                            format("127.0.0.1:%d", server.tls_port), "-cipher",
                                            "DEFAULT@SECLEVEL=0", is_new ? "-tls1_2" : "-tls1_1"),
                                      "");
        assert_int_equal(client->status == 0, is_new);
    }
}

TEST(a_handshake_that_never_comes_is_cut_off) {
    const Server server = start_secure();
    Peer *finished = peer_connect(server, OVER_TLS);
    assert_string_equal(peer_read_all(peer_dial(server.tls_port)), "");
    peer_ask(finished, "PING", "OK PING");
}

TEST(a_long_answer_arrives_whole_after_the_input_ends) {
    Peer *peer = peer_connect(start_secure(), OVER_TLS);
    peer_send(peer, format("%sSTATE XXXBOOOBX", repeat("HELP\n", 2000)));
    peer_end_input(peer);
    assert_contains(peer_read_all(peer), "OK HELP\nOK STATE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_client_verifies_the_chain_and_the_host_name),
        CASE(a_certificate_that_an_authority_signed_can_itself_be_trusted),
        CASE(a_peer_that_resets_with_output_pending_is_dropped),
        CASE(sighup_reloads_the_certificate_and_keeps_a_good_one),
        CASE(a_key_that_does_not_fit_is_refused_at_the_start),
        CASE(versions_before_1_2_are_refused),
        CASE(a_handshake_that_never_comes_is_cut_off),
        CASE(a_long_answer_arrives_whole_after_the_input_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
