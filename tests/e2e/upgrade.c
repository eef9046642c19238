// What released servers and clients left on disk opens whole. Never edit these fixtures.
//
// All hold the same people. Ann beat Bob in a rated round, and they have a held game. Eve and
// one address are banned. The members Cy and Di are in the second round of a tournament. Zoë was
// playing Bob in ttt-client. Release 1.1.0 wrote the two files of format 2. Release 1.2.0 stopped
// or was killed during a tournament of Ultimate, and the file of format 4 adds a challenge to that.
#include <sys/stat.h>

#include "tests/support/peer.h"
#include "tests/support/query.h"

#define ANN "LOGIN ee178aa734e8a15d371ac483c8990ff5"

static void copy_fixture(const char *name, const char *to) {
    size_t size = 0;
    const char *bytes = read_file(format(SOURCE_DIR "/tests/fixtures/%s", name), &size);
    write_file(scratch(to), bytes, size);
}

static Peer *log_in(Server server, const char *command, const char *reply) {
    Peer *peer = peer_dial(server.port);
    peer_ask(peer, "HELLO 1", "OK HELLO");
    peer_ask(peer, command, reply);
    return peer;
}

// These are the lines that releases 1.1 and 1.2 saved, apart from the ports.
static void save_as_old_client(Server server, const char *path, const char *fields) {
    const char *line =
        format(" host=localhost port=%d tls=no tls_ca=\"\" %s\n", server.port, fields);
    mkdir(scratch("ttt"), 0700);
    mkdir(scratch("ttt/seats"), 0700);
    mkdir(scratch("ttt/players"), 0700);
    write_file(scratch(path), line, strlen(line));
}

static void assert_client_comes_back(Server server, bool is_by_link) {
    const char *link = is_by_link ? format("web_port=%d web_path=/ ", server.web_port) : "";
    save_as_old_client(server, "ttt/players/player-UGQSAo",
                       format("%sname=Zoë key=affc91b090ada2d0ea84f9a45a8fb675", link));
    save_as_old_client(
        server, "ttt/seats/seat-sCRT13",
        format("%sgame=S7HQ9K name=Zoë token=e7e03a49441527c4ab322f03d31a0455", link));
    const char *address = is_by_link ? format("http://localhost:%d/", server.web_port)
                                     : format("localhost:%d", server.port);
    assert_contains(out_of(process_run(WORDS(program("ttt-client"), address, "--history"), "")),
                    "S7HQ9K");
    expect_out(process_start(WORDS(program("ttt-client"), "--resume"), NO_WORDS, NULL),
               "O's turn: ");
}

static Server assert_whole(void) {
    const Server server = server_start(WORDS("--db", scratch("games.db")));
    Peer *ann = log_in(server, ANN, "OK LOGIN player=p1 name=Ann");
    peer_send(ann, "PLAYER");
    peer_expect(ann, "* RATING n=3 k=3 rating=1662 rounds=1");
    peer_send(ann, "REPLAY DBXQY6");
    peer_expect(ann, "* ROUND moves=\"" X_WINS "\" result=X_WIN x_player=p1 o_player=p2");
    peer_expect(ann, "OK REPLAY count=1");
    peer_ask(ann, "RESUME H6HPRS", "OK RESUME n=4 hold=604800 moves=\"1,1 2,2\" you=X");
    peer_ask(ann, "0,0", "OK MOVE");

    log_in(server, "LOGIN 7575b272edce03339b83a7256eeedb68", "ERR NOT_ALLOWED");
    assert_int_equal(query("games.db", "SELECT count(*) FROM sanctions"), 1);

    Peer *cy = log_in(server, "LOGIN 77fad241f6f3e738059bc85e2f688566", "OK LOGIN name=Cy");
    Peer *di = log_in(server, "LOGIN 8d19d48dba30307fca974c717711aeef", "OK LOGIN name=Di");
    peer_ask(cy, "NAME Cyril", "ERR NOT_ALLOWED");
    for (int i = 0; i < 2; i++) {
        peer_ask(i ? di : cy, "ENTER RZRXSV", "OK ENTER phase=running title=Cup");
        peer_expect(i ? di : cy, "* START round=2 moves=1,1 o_wins=1");
    }
    pair_play(cy, di, "0,0 2,2 0,1 2,1 0,2");
    peer_expect(cy, "* FINISHED");
    peer_send(cy, "STANDINGS RZRXSV");
    peer_expect(cy, "* STANDING rank=1 name=Cy points=2");

    peer_ask(peer_dial(server.port), "REGISTER", "OK REGISTER player=p7");
    assert_client_comes_back(server, false);
    assert_int_equal(
        process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), "check"), "")->status,
        0);
    return server;
}

TEST(format_2_opens_after_a_clean_stop) {
    copy_fixture("format-2-stopped.db", "games.db");
    server_stop(assert_whole());
}

TEST(format_2_opens_after_a_kill) {
    copy_fixture("format-2-killed.db", "games.db");
    copy_fixture("format-2-killed.db-wal", "games.db-wal");
    server_stop(assert_whole());
}

TEST(format_3_opens_with_its_ultimate_games) {
    copy_fixture("format-3.db", "games.db");
    const Server server = assert_whole();
    log_in(server, "RESUME 0c70f74ba2c0a92bb21907bdd99e8305",
           "OK RESUME rules=ultimate moves=\"4,4 3,5\"");
    Peer *ann = log_in(server, ANN, "OK LOGIN");
    peer_ask(ann, "REPLAY FX7JED", "OK REPLAY rules=ultimate count=1");
    peer_ask(ann, "STANDINGS 9YQFR3", "OK STANDINGS phase=open rules=ultimate opening=2");
    assert_int_equal(query("games.db", "SELECT seed FROM tournaments WHERE code = '9YQFR3'"), 7);
    server_stop(server);
}

static Server assert_late_tournament_runs(void) {
    const Server server = assert_whole();
    Peer *ann = log_in(server, ANN, "OK LOGIN");
    peer_ask(ann, "ENTER RTJZ93", "OK ENTER phase=running rules=ultimate title=Late");
    peer_expect(ann, "* START rules=ultimate moves=4,4");
    peer_send(ann, "PLAYERS");
    peer_expect(ann, "* PERSON player=p2 name=Bob");
    return server;
}

TEST(format_3_opens_after_a_clean_stop) {
    copy_fixture("format-3-stopped.db", "games.db");
    server_stop(assert_late_tournament_runs());
}

TEST(format_3_opens_after_a_kill) {
    copy_fixture("format-3-killed.db", "games.db");
    copy_fixture("format-3-killed.db-wal", "games.db-wal");
    server_stop(assert_late_tournament_runs());
}

TEST(what_release_1_2_saved_by_a_link_and_the_rows_of_its_keys_csv_still_log_in) {
    copy_fixture("format-3-stopped.db", "games.db");
    const Server server = server_start(WORDS("--db", scratch("games.db"), "--web-port", "0"));
    assert_client_comes_back(server, true);
    const char *row = format("Cy,p3,77fad241f6f3e738059bc85e2f688566,http://localhost:%d/"
                             "#key=77fad241f6f3e738059bc85e2f688566",
                             server.web_port);
    const char *script =
        format("IFS=, read name player key link; TTT_KEY=$key '%s' localhost:%d --history; "
               "'%s' $link --history",
               program("ttt-client"), server.port, program("ttt-client"));
    const char *out = out_of(process_run(WORDS("sh", "-c", script), format("%s\n", row)));
    assert_contains(out, "against Di");
    assert_contains(strstr(out, "against Di") + 1, "against Di");
    server_stop(server);
}

TEST(format_4_opens_with_its_challenge) {
    copy_fixture("format-4.db", "games.db");
    const Server server = assert_late_tournament_runs();
    peer_ask(peer_dial(server.port), "WATCH EAQ4KF", "OK WATCH invite=p2 phase=waiting");
    server_stop(server);
}

TEST(looking_at_an_older_file_does_not_upgrade_it) {
    copy_fixture("format-2-stopped.db", "games.db");
    for (const char *const *verb = WORDS("players", "check", "games"); *verb; verb++) {
        Process *admin =
            process_run(WORDS(program("ttt-admin"), "--db", scratch("games.db"), *verb), "");
        assert_int_equal(admin->status, strcmp(*verb, "games") == 0);
        assert_int_equal(query("games.db", "PRAGMA user_version"), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(format_2_opens_after_a_clean_stop),
        CASE(format_2_opens_after_a_kill),
        CASE(format_3_opens_with_its_ultimate_games),
        CASE(format_3_opens_after_a_clean_stop),
        CASE(format_3_opens_after_a_kill),
        CASE(what_release_1_2_saved_by_a_link_and_the_rows_of_its_keys_csv_still_log_in),
        CASE(format_4_opens_with_its_challenge),
        CASE(looking_at_an_older_file_does_not_upgrade_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
