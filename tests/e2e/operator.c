// ttt-admin against a running server, and the organiser's page from its first command to its last.
#include <signal.h>
#include <sys/stat.h>

#include "tests/support/peer.h"
#include "tests/support/query.h"

static Server start(const char *const *flags) {
    return server_await(process_start(
        WORDS(program("ttt-server"), "--port", "0", "--db", scratch("games.db")), flags, NULL));
}

static Process *run_admin(const char *const *words) {
    Process *run =
        process_start(WORDS(program("ttt-admin"), "--db", scratch("games.db")), words, "/dev/null");
    process_wait(run);
    return run;
}

static const char *admin(const char *const *words) {
    Process *run = run_admin(words);
    REQUIRE(run->status == 0, "%s", err_of(run));
    return out_of(run);
}

#define ADMIN(...) admin(WORDS(__VA_ARGS__))

static const char *csv_field(const char *text, int row, int column) {
    for (; row > 0; row--)
        text = strchr(text, '\n') + 1;
    for (; column > 0; column--)
        text = strchr(text, ',') + 1;
    return format("%.*s", (int)strcspn(text, ",\n"), text);
}

static Peer *log_in(Server server, const char *key, const char *reply) {
    Peer *peer = peer_dial(server.port);
    peer_ask(peer, format("LOGIN %s", key), reply);
    return peer;
}

TEST(members_can_be_added_in_advance_and_twice) {
    const char *added = ADMIN("add", "Ann", "=1+1");
    assert_string_equal(csv_field(added, 2, 0), "'=1+1");
    const Server server = start(WORDS("--members-only", "--web-port", "0"));
    const char *again = ADMIN("add", " Ann ", "Cy");
    assert_contains(again,
                    format("name,player,key,link\nAnn,p1,,http://localhost:%d/#/login\nCy,p3,",
                           server.web_port));
    Peer *ann = log_in(server, csv_field(added, 1, 2), "OK LOGIN name=Ann");
    peer_ask(ann, "NAME Teacher", "ERR NOT_ALLOWED");
    peer_ask(ann, "NAME Ann", "OK NAME");
    peer_ask(ann, "NEW 3 vs=friend", "OK NEW");
    Peer *stranger = peer_dial(server.port);
    peer_ask(stranger, "REGISTER", "OK REGISTER");
    const char *code =
        field_of(peer_ask(ann, "TOURNAMENT 3 title==A", "OK TOURNAMENT"), "tournament");
    for (const char *const *command = WORDS("NEW 3", "SAY hi", "TOURNAMENT 3",
                                            format("JOIN %s", ann->game), format("ENTER %s", code));
         *command; command++)
        peer_ask(stranger, *command, "ERR NOT_ALLOWED");
    peer_ask(stranger, format("RESUME %s", ann->token), "OK RESUME");
    peer_ask(stranger, "NAME Teacher", "ERR NOT_ALLOWED");

    const char *renewed = ADMIN("rekey", "p1");
    peer_expect(stranger, "* BYE reason=replaced");
    log_in(server, csv_field(added, 1, 2), "ERR BAD_KEY");
    log_in(server, csv_field(renewed, 1, 2), "OK LOGIN player=p1");
    write_file(scratch("a.csv"), "id,name\n1,Sam\n2,Sam\n", 20);
    write_file(scratch("b.csv"), "id,name\n2,Sam B\n", 16);
    assert_contains(ADMIN("add", "--file", scratch("a.csv")), "\nSam,p6,");
    Process *clash = run_admin(WORDS("add", "--file", scratch("b.csv")));
    assert_contains(out_of(clash), "\nSam,p6,,http");
    assert_contains(err_of(clash), "The id 2 belongs to p6, Sam, so Sam B was not added");
    ADMIN("ban", "p6");
    assert_string_equal(ADMIN("members"), "name,player,id,sanction\nAnn,p1,,\n'=1+1,p2,,\nCy,p3,,\n"
                                          "Sam,p5,1,\nSam,p6,2,banned\n");
    assert_contains(ADMIN("tournaments"), format("since_utc,organiser\n%s,'=A,open,20", code));
    assert_contains(ADMIN("standings", format("http://example.org/#t/%s.", code)), "rank,");
    assert_contains(ADMIN("export", "--tournament", format("(%s),", code)), "tournament");
}

TEST(a_list_that_is_saved_again_or_gains_ids_doubles_nobody) {
    static const char *const lists[] = {"Name\nAnn\nBo\n", "id,Name\n00101,Ann\n00102,Bo\n",
                                        "id;Name\n101;Ann\n102;BO\n", "Name\nAnn\n",
                                        "id,Name\n103,Ann\n"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        write_file(scratch("list.csv"), lists[i], strlen(lists[i]));
        ADMIN("add", "--file", scratch("list.csv"));
    }
    assert_string_equal(ADMIN("members"),
                        "name,player,id,sanction\nAnn,p1,00101,\nBo,p2,00102,\nAnn,p3,103,\n");
    write_file(scratch("list.csv"), lists[3], strlen(lists[3]));
    assert_contains(err_of(run_admin(WORDS("add", "--file", scratch("list.csv")))),
                    "several members are called Ann");
}

TEST(a_roster_shares_its_commits_and_two_imports_at_once_double_nobody) {
    const Server server = start(WORDS("--web-port", "0"));
    const char *list = "Name\n";
    for (int i = 0; i < 300; i++)
        list = format("%sPupil %d\n", list, i);
    write_file(scratch("list.csv"), list, strlen(list));
    const char *const *add =
        WORDS("--db", scratch("games.db"), "add", "--file", scratch("list.csv"));
    Process *other = process_start(WORDS(program("ttt-admin")), add, "/dev/null");
    ADMIN("add", "--file", scratch("list.csv"));
    assert_int_equal(process_wait(other), 0);
    assert_contains(ADMIN("add", "Late", "Late"), "link\nLate,p301,");
    assert_lacks(ADMIN("members"), "p302");
    Peer *monitor = peer_dial(server.web_port);
    peer_send(monitor, "GET /metrics HTTP/1.0\r\n");
    const char *commits = strstr(peer_read_all(monitor), "ttt_commit_seconds_count ");
    assert_in_range(strtol(strchr(commits, ' '), NULL, 10), 2, 20);
}

TEST(a_player_is_muted_renamed_and_banned_even_by_their_token) {
    Server server = start(NO_WORDS);
    Peer *rude = peer_dial(server.port);
    Peer *ann = peer_dial(server.port);
    peer_ask(rude, "NAME Rude", "OK NAME");
    const char *key = field_of(peer_ask(rude, "REGISTER", "OK REGISTER"), "key");
    peer_ask(rude, "NEW 3 vs=friend first=me", "OK NEW");
    peer_ask(ann, format("JOIN %s", rude->game), "OK JOIN");
    peer_ask(ann, "RESIGN", "OK RESIGN");
    assert_contains(
        ADMIN("who"),
        format("1           127.0.0.1        p1        %s           Rude\n", rude->game));
    ADMIN("mute", "1");
    Peer *by_token = peer_dial(server.port);
    peer_ask(by_token, format("RESUME %s", rude->token), "OK RESUME");
    peer_ask(by_token, "SAY hello", "ERR NOT_ALLOWED");
    peer_ask(by_token, "NAME Ruder", "ERR NOT_ALLOWED");
    assert_contains(err_of(run_admin(WORDS("unban", "p1"))), "use unmute");
    ADMIN("unmute", "p1");
    peer_ask(by_token, "SAY hello", "OK SAY");
    ADMIN("rename", "p1", "Pat", "Doe");
    peer_expect(ann, "* RENAMED name=\"Pat Doe\"");
    peer_ask(by_token, "NAME Ruder", "ERR NOT_ALLOWED");
    assert_lacks(ADMIN("export"), "Rude");
    ADMIN("ban", "p1");
    peer_expect(by_token, "* BYE reason=banned");
    peer_expect(ann, "* LEFT");
    for (const char *const *action =
             WORDS("WHO", "MUTE player=p1", "UNMUTE", "RENAME", "BAN player=p1");
         *action; action++)
        expect_err(server.process, format("event=operator action=%s", *action));
    process_stop(server.process, SIGKILL);
    server = start(NO_WORDS);
    log_in(server, key, "ERR NOT_ALLOWED");
    server_stop(server);
    ADMIN("unban", "p1");
    log_in(start(NO_WORDS), key, "OK LOGIN name=\"Pat Doe\"");
}

TEST(a_guest_is_kicked_or_banned_by_address_and_the_client_stops) {
    Server server = start(NO_WORDS);
    Process *client =
        client_start(server, WORDS("--guest", "--computer", "--size", "3", "--name", "Bo"));
    expect_out(client, "Round 1");
    ADMIN("announce", "Five", "minutes");
    expect_out(client, "From the operator: Five minutes");
    ADMIN("kick", format("%ld", strtol(strchr(ADMIN("who"), '\n'), NULL, 10)));
    assert_int_equal(process_wait(client), 1);
    assert_contains(err_of(client), "has kicked you");
    const Pair pair = pair_start(server, "3");
    const char *guest = format("%ld", strtol(strchr(ADMIN("who"), '\n'), NULL, 10));
    assert_contains(err_of(run_admin(WORDS("unmute", guest))), "is not muted");
    ADMIN("mute", guest);
    ADMIN("unmute", guest);
    ADMIN("set", "chat", "off");
    peer_ask(pair.x, "SAY hello", "ERR DISABLED");
    peer_ask(pair.x, "MOVE 1,1", "OK MOVE");
    ADMIN("close", pair.x->game);
    peer_expect(pair.o, "* LEFT x_wins=0 o_wins=0");
    peer_ask(pair.x, "BAN p1", "ERR UNKNOWN_COMMAND");
    peer_ask(pair.x, "HELP KICK", "ERR BAD_ARGUMENT");
    assert_contains(ADMIN("ban", "::ffff:127.0.0.1"), "address 127.0.0.1. Connections reached: 2");
    server_stop(server);
    server = start(NO_WORDS);
    Peer *back = peer_dial(server.port);
    peer_ask(back, "HELLO 1", "OK HELLO");
    peer_ask(back, "NEW 3", "ERR NOT_ALLOWED");
    ADMIN("unban", "127.0.0.1");
    peer_ask(back, "NEW 3", "OK NEW");
    assert_contains(ADMIN("ban", "2001:db8::7"), "address 2001:db8::/64");
    assert_contains(err_of(run_admin(WORDS("ban", "10.0.0.2"))),
                    "To undo it: ttt-admin unban 10.0.0.2");
    assert_contains(err_of(run_admin(WORDS("kick", "p99"))), "There is no player p99.");
    assert_int_equal(run_admin(WORDS("unban", "10.0.0.1"))->status, 1);
}

TEST(the_socket_is_private_and_the_server_runs_without_it) {
    struct stat socket;
    Server server = start(NO_WORDS);
    assert_int_equal(stat(scratch("games.db.sock"), &socket), 0);
    assert_int_equal(socket.st_mode & 0777, 0600);
    server_stop(server);
    assert_contains(err_of(run_admin(WORDS("who"))), "no server answers");
    const char *long_path = scratch(format("%s.db", repeat("long", 30)));
    server = server_start(WORDS("--db", long_path));
    expect_err(server.process, "event=no_operator_socket");
    peer_ask(peer_dial(server.port), "NEW 3", "OK NEW");
}

TEST(names_stay_text_in_every_export) {
    const Pair pair = pair_start(start(NO_WORDS), "3");
    peer_ask(pair.x, "NAME =cmd|\"x\",1", "OK NAME");
    peer_ask(pair.o, "NAME a]b\\", "OK NAME");
    pair_play(pair.x, pair.o, X_WINS);
    assert_contains(ADMIN("export"),
                    format("\n%s,1,,3,3,\"'=cmd|\"\"x\"\",1\",a]b\\,,,X_WIN,line,\"" X_WINS
                           "\",0,friend,,no,",
                           pair.x->game));
    assert_contains(ADMIN("export", "--format", "json"),
                    "\"tournament\":null,\"n\":3,\"k\":3,\"x_name\":\"=cmd|\\\"x\\\",1\",\"o_"
                    "name\":\"a]b\\\\\"");
    assert_contains(ADMIN("export", "--format", "sgf"),
                    "PW[a\\]b\\\\]RE[B+];B[aa];W[ab];B[ba];W[bb];B[ca])\n");
    assert_contains(ADMIN("add", "+1", "@a", "--", "-1"), "\n'+1,p1,");
    assert_contains(ADMIN("members"), "\n'@a,p2,,\n'-1,p3,");
    assert_contains(err_of(run_admin(WORDS("export", "--tournament", "AAAAAA"))),
                    "no tournament AAAAAA");
}

static const char *admin_says(const char *const *words) {
    Process *run =
        process_start(WORDS(program("ttt-admin"), "--db", scratch("listed.db")), words, NULL);
    process_wait(run);
    return format("%s%s", out_of(run), err_of(run));
}

TEST(an_import_is_all_or_nothing_and_the_lists_show_what_there_is) {
    const char *full = format("exec '%s' --db '%s' add Ann Bob >/dev/full", program("ttt-admin"),
                              scratch("listed.db"));
    assert_contains(err_of(process_run(WORDS("sh", "-c", full), "")), "nobody was added");
    assert_string_equal(admin_says(WORDS("members")), "name,player,id,sanction\n");
    assert_contains(admin_says(WORDS("add", "Ann")), "\nAnn,p3,");
    assert_string_equal(admin_says(WORDS("add", "--dry-run", "Ann", "Bob")), "name,id\nBob,\n");
    assert_string_equal(admin_says(WORDS("add", "--dry-run", "Cy", "Cy")), "name,id\nCy,\n");
    assert_contains(admin_says(WORDS("status")), "no server answers");
    const char *code = format(
        "%.6s", admin_says(WORDS("tournament", "4", "k=3", "title=Class 7", "seed=4294967295")));

    const Server server = server_start(WORDS("--db", scratch("listed.db")));
    const Pair pair = pair_start(server, "3");
    peer_ask(pair.x, format("STANDINGS %s", code),
             "OK STANDINGS title=\"Class 7\" organiser=none k=3");
    admin_says(WORDS("ban", "p3"));
    assert_string_equal(admin_says(WORDS("bans")), "target,name,sanction\np3,Ann,banned\n");
    assert_contains(admin_says(WORDS("players")), "\nAnn,p3,0,0,0,");
    assert_contains(admin_says(WORDS("games")),
                    format("\n%s,playing,1,3,3,,friend,Ann,,Bob,,\n", pair.x->game));
    assert_contains(admin_says(WORDS("status")), "\ngames: 1\n");
    assert_contains(admin_says(WORDS("begin", code)), "at least two entrants");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(members_can_be_added_in_advance_and_twice),
        CASE(a_list_that_is_saved_again_or_gains_ids_doubles_nobody),
        CASE(a_roster_shares_its_commits_and_two_imports_at_once_double_nobody),
        CASE(a_player_is_muted_renamed_and_banned_even_by_their_token),
        CASE(a_guest_is_kicked_or_banned_by_address_and_the_client_stops),
        CASE(the_socket_is_private_and_the_server_runs_without_it),
        CASE(names_stay_text_in_every_export),
        CASE(an_import_is_all_or_nothing_and_the_lists_show_what_there_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
