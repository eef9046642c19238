// With default settings, a key goes only to the server that issued it, and is never lost.
#include <signal.h>
#include <sys/stat.h>

#include "tests/support/peer.h"
#include "tests/support/query.h"

static Server serve(const char *db) {
    return server_start(WORDS("--db", scratch(db), "--web-port", "0"));
}

static void lead_relay_to(int port) {
    const char *text = format("%d", port);
    write_file(scratch("target"), text, strlen(text));
}

// Returns its address.
static const char *start_relay(const char *mode, int port) {
    lead_relay_to(port);
    Process *relay = process_start(WORDS("python3", SOURCE_DIR "/tests/support/relay.py", mode),
                                   WORDS(scratch("target"), scratch("wire")), NULL);
    return format("127.0.0.1:%s", expect_out(relay, "port "));
}

static const char *game_port(Server server) {
    return format("127.0.0.1:%d", server.port);
}

static Process *visit_typing(const char *address, const char *const *flags, const char *typed) {
    Process *client =
        process_start(WORDS(program("ttt-client"), address, "--name", "Annabel", "--size", "3",
                            "--computer=1", "--trace", scratch("trace")),
                      flags, NULL);
    process_type(client, typed);
    process_end_input(client);
    process_wait(client);
    return client;
}

static Process *visit(const char *address, const char *const *flags) {
    return visit_typing(address, flags, "");
}

// How the latest visit became a player: "LOGIN p1", "REGISTER p2" or "".
static const char *entry(void) {
    const char *trace = read_file(scratch("trace"), NULL);
    if (strstr(trace, "ERR BAD_KEY")) return "a wrong key";
    for (const char *const *verb = WORDS("LOGIN", "REGISTER"); *verb; verb++) {
        const char *line = strstr(trace, format("OK %s player=", *verb));
        if (line) return format("%s %.2s", *verb, strchr(line, '=') + 1);
    }
    return "";
}

#define assert_visit(address, flags, expected) \
    (visit(address, flags), assert_string_equal(entry(), expected))

static Process *admin(const char *db, const char *words) {
    return process_run(
        WORDS("sh", "-c",
              format("cd '%s' && '%s' --db %s %s", scratch(""), program("ttt-admin"), db, words)),
        "");
}

static char *register_player(Server server) {
    return field_of(peer_ask(peer_dial(server.port), "REGISTER", "OK REGISTER"), "key");
}

static void save_record(const char *line) {
    mkdir(scratch("ttt"), 0700);
    mkdir(scratch("ttt/players"), 0700);
    write_file(scratch("ttt/players/player-000000"), line, strlen(line));
}

TEST(both_ports_are_encrypted_and_one_server_is_known_at_any_address) {
    Server server = serve("games.db");
    assert_contains(err_of(visit(start_relay("tunnel", server.port), NO_WORDS)), "is encrypted");
    server_stop(server);
    server = serve("games.db");
    assert_visit(format("http://%s/", start_relay("tunnel", server.web_port)), NO_WORDS,
                 "LOGIN p1");
    for (const char *const *word = WORDS("Annabel", "HELLO", "websocket"); *word; word++)
        assert_lacks(read_file(scratch("wire"), NULL), *word);

    // The clear connection has a player of its own, and each is found again.
    const char *address = start_relay("tunnel", server.port);
    assert_contains(err_of(visit(address, WORDS("--no-tls"))), "not encrypted");
    assert_contains(read_file(scratch("wire"), NULL), "Annabel");
    assert_visit(address, NO_WORDS, "LOGIN p1");
    assert_visit(address, WORDS("--no-tls"), "LOGIN p2");
}

TEST(a_changed_certificate_gets_no_key_until_the_player_says_so) {
    const Server first = serve("games.db");
    const char *address = start_relay("tunnel", first.port);
    const char *key = register_player(first);
    assert_visit(address, NO_WORDS, "REGISTER p2");
    admin("games.db", "backup twin.db");
    query("twin.db", "UPDATE certificate SET private_key = randomblob(32)");
    lead_relay_to(serve("twin.db").port);

    Process *refused = visit(address, WORDS("--key", key));
    assert_int_equal(refused->status, 1);
    assert_contains(err_of(refused), "--same-server");
    assert_string_equal(read_file(scratch("trace"), NULL), "");
    assert_contains(err_of(visit(address, NO_WORDS)), "--same-server");
    assert_string_equal(entry(), "REGISTER p3");
    assert_visit(address, NO_WORDS, "LOGIN p3");
    assert_visit(address, WORDS("--key", key), "");
    assert_visit(address, WORDS("--same-server"), "LOGIN p2");
    assert_visit(address, NO_WORDS, "LOGIN p2");
    assert_visit(game_port(first), NO_WORDS, "LOGIN p2");
}

TEST(a_server_that_changes_in_mid_game_gets_neither_key_nor_token) {
    const Server first = serve("first.db");
    const char *address = start_relay("tunnel", first.port);
    Process *ann =
        process_start(WORDS(program("ttt-client"), address, "--trace", scratch("trace")),
                      WORDS("--name", "Ann", "--size", "3", "--computer=1", "--first", "me"), NULL);
    expect_out(ann, "X's turn");
    lead_relay_to(serve("second.db").port);
    server_stop(first);
    assert_int_equal(process_wait(ann), 1);
    assert_contains(err_of(ann), "another certificate");
    assert_lacks(read_file(scratch("trace"), NULL), "LOGIN");
    assert_lacks(read_file(scratch("trace"), NULL), "RESUME");
    expect_out(client_start(serve("first.db"), WORDS("--resume")), "X's turn");
}

TEST(an_http_link_falls_back_only_for_a_proxy_and_only_if_it_never_had_a_certificate) {
    const Server server = serve("games.db");
    const char *proxy = start_relay("proxy", server.web_port);
    assert_contains(err_of(visit(format("http://%s/", proxy), NO_WORDS)), "not encrypted");
    assert_visit(format("http://%s/", proxy), NO_WORDS, "LOGIN p1");
    assert_contains(err_of(visit(proxy, NO_WORDS)), "--no-tls");

    const char *link = format("http://%s/", start_relay("tunnel", server.web_port));
    assert_visit(link, NO_WORDS, "REGISTER p2");
    write_file(scratch("wire"), "", 0);
    int port = 0;
    const int listener = listen_locally(&port);
    lead_relay_to(port);
    Process *client = process_start(WORDS(program("ttt-client"), link, "--list"), NO_WORDS, NULL);
    peer_write(accept_peer(listener), "HTTP/1.1 400 No\r\n\r\n", 19);
    assert_int_equal(process_wait(client), 1);
    assert_contains(err_of(client), "--no-tls");
    assert_lacks(read_file(scratch("wire"), NULL), "GET");
}

TEST(a_welcome_that_crosses_the_handshake_is_no_reason_to_give_up) {
    assert_visit(start_relay("late", serve("games.db").port), NO_WORDS, "REGISTER p1");
}

TEST(a_released_clients_key_is_used_where_it_was_saved_and_then_filed_afresh) {
    const Server server = serve("games.db");
    const char *link = format("http://127.0.0.1:%d/", server.web_port);
    save_record(format(
        " host=127.0.0.1 port=%d tls=no tls_ca=\"\" web_port=%d web_path=/ name=Annabel key=%s\n",
        server.port, server.web_port, register_player(server)));
    assert_visit(game_port(server), NO_WORDS, "REGISTER p2");
    assert_visit(link, NO_WORDS, "LOGIN p1");
    assert_visit(game_port(server), NO_WORDS, "LOGIN p1");
    assert_visit(link, WORDS("--no-tls"), "REGISTER p3");
}

TEST(a_server_that_is_wrongly_called_the_same_costs_no_player) {
    const char *address = start_relay("tunnel", serve("first.db").port);
    assert_visit(address, NO_WORDS, "REGISTER p1");
    lead_relay_to(serve("second.db").port);
    assert_visit(address, NO_WORDS, "REGISTER p1");
    assert_visit(address, WORDS("--same-server"), "a wrong key");
    assert_visit(address, NO_WORDS, "LOGIN p1");
}

TEST(calling_a_server_the_same_gives_it_no_key_from_another_address) {
    const Server first = serve("first.db");
    const char *address = start_relay("tunnel", first.port);
    assert_visit(game_port(first), NO_WORDS, "REGISTER p1");
    assert_visit(address, NO_WORDS, "LOGIN p1");
    lead_relay_to(serve("second.db").port);
    assert_visit(address, WORDS("--same-server"), "REGISTER p1");
}

// The second way has no folder in which to remember the first certificate.
TEST(a_given_key_never_follows_a_certificate_that_changes_during_the_session) {
    for (int way = 0; way < 2; way++) {
        const Server first = serve(format("first-%d.db", way));
        const char *address = start_relay("tunnel", first.port);
        Process *ann =
            process_start(WORDS("env", format("XDG_STATE_HOME=%s", way ? "/dev/null" : scratch("")),
                                program("ttt-client"), address, "--trace", scratch("trace"),
                                "--key", register_player(first)),
                          WORDS("--size", "3", way ? NULL : "--same-server"), NULL);
        expect_out(ann, "Waiting for an opponent");
        lead_relay_to(serve(format("second-%d.db", way)).port);
        server_stop(first);
        assert_int_equal(process_wait(ann), 1);
        assert_contains(err_of(ann), "your key was not sent");
        assert_lacks(read_file(scratch("trace"), NULL), "BAD_KEY");
    }
}

TEST(a_key_that_is_typed_for_a_login_link_stays_off_a_shared_computer) {
    const Server server = serve("games.db");
    Peer *member = peer_dial(server.port);
    peer_ask(member, "NAME Annabel", "OK NAME");
    visit_typing(format("http://127.0.0.1:%d/#/login", server.web_port), NO_WORDS,
                 format("%s\n", field_of(peer_ask(member, "REGISTER", "OK REGISTER"), "key")));
    assert_string_equal(entry(), "LOGIN p1");
    assert_visit(game_port(server), NO_WORDS, "REGISTER p2");
}

TEST(a_typed_key_takes_the_place_of_the_saved_one) {
    const Server server = serve("games.db");
    assert_visit(game_port(server), NO_WORDS, "REGISTER p1");
    Peer *other = peer_dial(server.port);
    peer_ask(other, "NAME Annabel", "OK NAME");
    const char *key = field_of(peer_ask(other, "REGISTER", "OK REGISTER"), "key");
    assert_visit(game_port(server), WORDS("--key", key), "LOGIN p2");
    assert_visit(game_port(server), NO_WORDS, "LOGIN p1");
    visit_typing(game_port(server), WORDS("--key", "-"), format(" %.4s - %s\r\n", key, key + 4));
    assert_lacks(read_file(scratch("trace"), NULL), key + 4);
    assert_visit(game_port(server), NO_WORDS, "LOGIN p2");
}

#define NEW_KEY "abcd3456efgh7777"

TEST(a_client_that_was_replacing_its_key_gets_in_whether_or_not_the_server_heard) {
    for (int has_heard = 0; has_heard < 2; has_heard++) {
        const Server server = serve(format("%d.db", has_heard));
        Peer *ann = peer_dial(server.port);
        const char *old = field_of(peer_ask(ann, "REGISTER", "OK REGISTER"), "key");
        if (has_heard) peer_ask(ann, "REKEY key=" NEW_KEY, "OK REKEY");
        save_record(
            format(" certificate=%s host=h port=1 name=Annabel key=%s new_key=" NEW_KEY "\n",
                   format("%.64s", strstr(out_of(server.process), "fingerprint ") + 12), old));
        visit(game_port(server), NO_WORDS);
        assert_visit(game_port(server), NO_WORDS, "LOGIN p1");
        peer_ask(ann, format("LOGIN %s", old), "ERR BAD_KEY");
        peer_ask(ann, "LOGIN " NEW_KEY, "OK LOGIN player=p1");
    }
}

TEST(of_many_who_choose_one_key_at_once_only_one_gets_it) {
    const Server server = serve("games.db");
    Peer *peers[20];
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        peer_ask(peers[i] = peer_dial(server.port), "HELLO 1", "OK HELLO");
        peer_ask(peers[i], "REGISTER", "OK REGISTER");
    }
    kill(server.process->pid, SIGSTOP);
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peer_send(peers[i], "REKEY key=" NEW_KEY);
    kill(server.process->pid, SIGCONT);
    int winners = 0;
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        const char *reply = peer_read_line(peers[i]);
        if (line_matches(reply, "OK REKEY"))
            winners++;
        else
            assert_line(reply, "ERR BAD_ARGUMENT");
    }
    assert_int_equal(winners, 1);
}

static int mode_of(const char *name) {
    struct stat file;
    assert_int_equal(stat(scratch(name), &file), 0);
    return (int)(file.st_mode & 0777);
}

TEST(keys_are_printed_privately_and_before_they_are_set) {
    write_file(scratch("games.db"), "", 0);
    chmod(scratch("games.db"), 0644);
    make_certificate("site");
    const Server server =
        server_start(WORDS("--db", scratch("games.db"), "--web-port", "0", "--https-port", "0",
                           "--tls-cert", scratch("site.pem"), "--tls-key", scratch("site.key")));
    assert_int_equal(mode_of("games.db") | mode_of("games.db-wal"), 0600);
    assert_int_equal(admin("games.db", "add Zoe >> keys.csv")->status, 0);
    assert_int_equal(mode_of("keys.csv"), 0600);
    const char *row = strstr(read_file(scratch("keys.csv"), NULL), "Zoe,p1,") + 7;
    assert_contains(row, ",https://localhost:");
    assert_string_equal(strchr(row, '#'), "#/login\n");
    assert_contains(err_of(admin("games.db", "rekey p1 > /dev/full")), "old key still works");
    peer_ask(peer_dial(server.port), format("LOGIN %.20s", row), "OK LOGIN");
}

TEST(a_backup_replaces_only_a_backup) {
    server_stop(serve("games.db"));
    for (int count = 0; count < 2; count++)
        assert_int_equal(admin("games.db", "backup copy.db")->status, 0);
    assert_int_equal(admin("restored.db", "restore copy.db")->status, 0);
    for (const char *const *name = WORDS("games.db", "restored.db"); *name; name++) {
        assert_contains(err_of(admin("copy.db", format("backup %s", *name))),
                        "a server's database");
        remove(scratch(format("%s.lock", *name)));
        assert_contains(err_of(admin("copy.db", format("backup %s", *name))),
                        "a server's database");
    }
}

TEST(restore_says_what_it_brings_back) {
    for (const char *const *words =
             WORDS("add Ann Bob Cy Di", "ban p3", "ban 192.0.2.1", "backup copy.db", "rekey p1",
                   "forget p2", "unban p3", "unban 192.0.2.1", "ban p4");
         *words; words++)
        assert_int_equal(admin("games.db", *words)->status, 0);
    const char *report = out_of(admin("games.db", "restore copy.db"));
    for (const char *const *line =
             WORDS("p1 Ann: a revoked key works again", "p2 Bob: a forgotten player is back",
                   "p3 Cy: a lifted ban is back", "192.0.2.1: a lifted ban is back",
                   "p4 Di: the ban is gone");
         *line; line++)
        assert_contains(report, *line);
}

TEST(the_certificate_outlasts_a_backup_a_salvage_and_a_backup_from_before_it) {
    Server server = serve("games.db");
    const char *fingerprint = format("%.76s", strstr(out_of(server.process), "fingerprint "));
    server_stop(server);
    admin("games.db", "backup copy.db");
    admin("games.db", "salvage saved.db");
    assert_int_equal(mode_of("copy.db") | mode_of("saved.db"), 0600);
    size_t size = 0;
    const char *old = read_file(SOURCE_DIR "/tests/fixtures/format-3.db", &size);
    write_file(scratch("old.db"), old, size);
    assert_int_equal(admin("games.db", "restore old.db")->status, 0);
    for (const char *const *db = WORDS("copy.db", "saved.db", "games.db"); *db; db++)
        assert_contains(out_of(serve(*db).process), fingerprint);
}

TEST(every_confirmed_change_is_synced_unless_that_is_turned_off) {
    for (int is_default = 0; is_default < 2; is_default++) {
        const Server server = server_await(process_start(
            WORDS("env", "ASAN_OPTIONS=detect_leaks=0", "strace", "-D", "-f", "-e",
                  "trace=fsync,fdatasync,sendto", "-o", scratch("calls"), program("ttt-server"),
                  "--port", "0", "--db", scratch(format("%d.db", is_default))),
            is_default ? NO_WORDS : WORDS("--sync", "normal"), NULL));
        Peer *ann = peer_dial(server.port);
        peer_ask(ann, "NEW 3 vs=self", "OK NEW");
        peer_ask(ann, "MOVE 1,1", "OK MOVE");
        server_stop(server);
        const char *calls = strstr(read_file(scratch("calls"), NULL), "OK NEW");
        const char *sync = strstr(calls, "sync(");
        assert_int_equal(sync && sync < strstr(calls, "OK MOVE"), is_default);
    }
}

TEST(loopback_has_limits_on_the_web_port_unless_exempt_names_it) {
    for (int is_named = 0; is_named < 2; is_named++) {
        const Server server =
            server_start(is_named ? WORDS("--web-port", "0", "--exempt", "127.0.0.1")
                                  : WORDS("--web-port", "0"));
        Peer *visitor = peer_connect(server, OVER_WEBSOCKET);
        for (int count = 0; count < 100; count++)
            peer_ask(visitor, "REGISTER", "OK REGISTER");
        peer_ask(visitor, "REGISTER", is_named ? "OK REGISTER" : "ERR BUSY");
        register_player(server);
    }
}

TEST(what_a_link_cannot_do_is_said) {
    const Server server = serve("games.db");
    assert_contains(
        err_of(visit(format("http://%s/", start_relay("redirect", server.web_port)), NO_WORDS)),
        "redirects to https://a.test/ttt/ instead");
    Process *refused = visit("https://ann:secret@a.test/", NO_WORDS);
    assert_contains(err_of(refused), "user:password@ is not supported");
    assert_lacks(err_of(refused), "secret");
    assert_contains(
        err_of(process_run(WORDS("env", "-u", "no_proxy", "-u", "NO_PROXY",
                                 "http_proxy=http://127.0.0.1:1", program("ttt-client"),
                                 format("http://127.0.0.1:%d/", server.web_port), "--list"),
                           "")),
        "http_proxy is not supported");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(both_ports_are_encrypted_and_one_server_is_known_at_any_address),
        CASE(a_changed_certificate_gets_no_key_until_the_player_says_so),
        CASE(a_server_that_changes_in_mid_game_gets_neither_key_nor_token),
        CASE(an_http_link_falls_back_only_for_a_proxy_and_only_if_it_never_had_a_certificate),
        CASE(a_welcome_that_crosses_the_handshake_is_no_reason_to_give_up),
        CASE(a_released_clients_key_is_used_where_it_was_saved_and_then_filed_afresh),
        CASE(a_server_that_is_wrongly_called_the_same_costs_no_player),
        CASE(calling_a_server_the_same_gives_it_no_key_from_another_address),
        CASE(a_given_key_never_follows_a_certificate_that_changes_during_the_session),
        CASE(a_key_that_is_typed_for_a_login_link_stays_off_a_shared_computer),
        CASE(a_typed_key_takes_the_place_of_the_saved_one),
        CASE(a_client_that_was_replacing_its_key_gets_in_whether_or_not_the_server_heard),
        CASE(of_many_who_choose_one_key_at_once_only_one_gets_it),
        CASE(keys_are_printed_privately_and_before_they_are_set),
        CASE(a_backup_replaces_only_a_backup),
        CASE(restore_says_what_it_brings_back),
        CASE(the_certificate_outlasts_a_backup_a_salvage_and_a_backup_from_before_it),
        CASE(every_confirmed_change_is_synced_unless_that_is_turned_off),
        CASE(loopback_has_limits_on_the_web_port_unless_exempt_names_it),
        CASE(what_a_link_cannot_do_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
