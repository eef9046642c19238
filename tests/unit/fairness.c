// One address cannot slow, starve or evict another.
#include "server/core/context/jobs.h"
#include "server/net/connection_limits.h"
#include "tests/support/scene.h"

enum { CROWD = 200 };
static Wire crowd[CROWD];

static void free_crowd(void *unused) {
    (void)unused;
    for (Wire *wire = crowd; wire < crowd + CROWD; wire++) {
        wire_drop(wire);
        buffer_free(&wire->heard);
    }
}

static void connect_crowd(int address) {
    on_tidy_up(free_crowd, NULL);
    for (Wire *wire = crowd; wire < crowd + CROWD; wire++) {
        *wire = (Wire){.address = address};
        assert_true(rig_connect(&rig, wire));
    }
    pass(0);
}

static void reconnect(Wire *wire, int address) {
    wire_drop(wire);
    pass(0);
    wire->address = address;
    assert_true(rig_connect(&rig, wire));
}

TEST(a_quiet_connection_is_answered_in_the_next_tick) {
    for (int address = 0; address <= 1; address++, tidy_up(NULL)) {
        begin(NULL);
        connect_crowd(address);
        for (Wire *wire = crowd; wire < crowd + CROWD; wire++)
            send_text(wire, repeat("HELP\n", 2000));
        // From the same address, it first waits for those that have not had a slice yet.
        for (int i = 0; i < (address ? 1 : CROWD); i++)
            rig_tick(&rig);
        send_text(&ann, "PING\n");
        rig_tick(&rig);
        assert_line(next_reply(&ann), "OK PING");
        assert_true(core_next_deadline_ms(rig.core) <= rig.now_ms); // the flood is not over
    }
}

TEST(addresses_share_equally_however_many_connections_they_have) {
    begin(NULL);
    connect_crowd(1);
    send_text(&ann, repeat("PING\n", 100000));
    for (Wire *wire = crowd; wire < crowd + CROWD; wire++)
        send_text(wire, repeat("PING\n", 3000));
    size_t crowd_bytes = 0;
    for (int i = 0; i < 20; i++)
        rig_tick(&rig);
    for (const Wire *wire = crowd; wire < crowd + CROWD; wire++)
        crowd_bytes += wire->heard.length;
    assert_in_range(ann.heard.length, crowd_bytes * 4 / 5, crowd_bytes * 5 / 4);
}

TEST(players_hear_of_a_move_before_a_crowd_of_watchers) {
    begin(NULL);
    const char *code = field_of(pair("3"), "game");
    connect_crowd(1);
    for (Wire *wire = crowd; wire < crowd + CROWD; wire++)
        ask(wire, format("WATCH %s", code), "OK WATCH");
    send_text(&ann, "1,1\n");
    rig_tick(&rig);
    assert_non_null(find(&bob, "* MOVE"));
    assert_null(find(&crowd[0], "* MOVE"));
    pass(0);
    for (Wire *wire = crowd; wire < crowd + CROWD; wire++)
        assert_non_null(find(wire, "* MOVE"));
}

static long stored_bytes(void) {
    return query("games.db", "PRAGMA page_count") * 2048 + (long)rig.log.length;
}

TEST(an_address_that_stores_too_much_waits_and_is_refused_nothing) {
    begin(scratch("games.db"));
    reconnect(&ann, 1);
    ask(&ann, "HELLO 1", "OK HELLO");
    ask(&ann, format("NAME %s", repeat("🙂", 32)), "OK NAME");
    const char *token = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "token");
    const char *burst = repeat("RESIGN\nAGAIN\n", 100);
    for (int bursts = 0; !strstr(buffer_text(&rig.log), "event=address_slowed address=192.0.2.2");
         bursts++) {
        assert_true(bursts < 1000);
        send_text(&ann, burst);
        pass(0);
        assert_null(find(&ann, "ERR"));
    }
    assert_in_range(stored_bytes(), STORAGE_BURST_BYTES / 2, STORAGE_BURST_BYTES);
    ask(&bob, "NEW 3 vs=self", "OK NEW");

    reconnect(&ann, 1); // which gains it nothing
    ask(&ann, format("RESUME %s", token), "OK RESUME");
    send_text(&ann, "AGAIN\nPING\n");
    pass(0);
    assert_null(next_reply(&ann));
    pass(1000);
    assert_line(next_reply(&ann), "OK AGAIN");
    assert_line(next_reply(&ann), "OK PING");
    ask(&ann, "1,1", "OK MOVE");
}

TEST(an_address_evicts_only_its_own_invitations_and_then_waits) {
    begin(NULL);
    rig_stop(&rig);
    rig.config.max_held_games = 16; // so that one address may hold 3
    boot();
    const char *token = field_of(ask(&bob, "NEW 3 vs=friend", "OK NEW"), "token");
    reconnect(&bob, 0);
    for (int i = 0; i < 30; i++) {
        reconnect(&ann, 1);
        ask(&ann, i < 27 ? "NEW 3 vs=friend" : "NEW 3 vs=self", "OK NEW");
    }
    reconnect(&ann, 1);
    assert_int_equal(core_stats(rig.core).games, 4);
    send_text(&ann, "NEW 3 vs=self\n");
    pass(1000);
    assert_null(next_reply(&ann));
    ask(&bob, format("RESUME %s", token), "OK RESUME");
    pass(DEFAULT_GRACE_S * 1000L);
    assert_line(next_reply(&ann), "OK NEW");
}

TEST(the_computer_searches_only_for_a_player_who_is_there) {
    begin(NULL);
    rig.holds_jobs = true;
    const char *token = field_of(ask(&ann, "NEW 9 vs=computer first=them", "OK NEW"), "token");
    wire_drop(&ann);
    pass(0);
    assert_true(STAILQ_FIRST(&rig.jobs)->is_cancelled);
    rig_finish_jobs(&rig);
    pass(1000);
    assert_true(STAILQ_EMPTY(&rig.jobs));
    ask(&bob, format("RESUME %s", token), "OK RESUME");
    assert_int_equal(STAILQ_FIRST(&rig.jobs)->lane, LANE_MOVE);
}

TEST(the_computer_is_charged_for_its_search_and_not_for_its_wait) {
    begin(NULL);
    rig.holds_jobs = true;
    ask(&ann, "NEW 3 vs=computer level=easy clock=2 first=them", "OK NEW");
    assert_int_equal(STAILQ_FIRST(&rig.jobs)->lane, LANE_QUICK);
    pass(60000);
    STAILQ_FIRST(&rig.jobs)->used_ms = 300;
    rig_finish_jobs(&rig);
    pass(0);
    assert_line(find(&ann, "* MOVE"), "* MOVE x_ms=1700 o_ms=2000");
}

TEST(wrong_codes_are_limited_for_an_address_but_its_keys_still_work) {
    begin(NULL);
    reconnect(&bob, 1);
    const char *key = field_of(ask(&bob, "REGISTER", "OK REGISTER"), "key");
    const char *code = field_of(ask(&bob, "TOURNAMENT 3", "OK TOURNAMENT"), "tournament");
    for (int i = 0; i < WRONG_CODE_BURST; i++) {
        reconnect(&ann, 1);
        ask(&ann, format("%s AAAAAA", i % 2 ? "JOIN" : "REPLAY"), "ERR NO_SUCH_GAME");
    }
    wire_drop(&bob);
    reconnect(&ann, 1);
    ask(&ann, "JOIN AAAAAA", "ERR BUSY");
    ask(&ann, format("FOLLOW %s", code), "ERR BUSY");
    ask(&cy, "JOIN AAAAAA", "ERR NO_SUCH_GAME");
    ask(&ann, format("LOGIN %s", key), "OK LOGIN");
    ask(&ann, format("ENTER %s", code), "OK ENTER");
    pass(WRONG_CODE_EVERY_MS);
    ask(&ann, "JOIN AAAAAA", "ERR NO_SUCH_GAME");
}

TEST(a_ban_closes_all_of_a_players_waiting_games) {
    begin(NULL);
    ask(&ann, "HELLO 1", "OK HELLO");
    ask(&ann, "REGISTER", "OK REGISTER");
    send_text(&ann, repeat("NEW 3 vs=friend\nADJOURN\n", 20000));
    pass(0);
    assert_int_equal(core_stats(rig.core).games, 20000);
    bob.is_operator = true;
    reconnect(&bob, 0);
    ask(&bob, "BAN p1", "OK BAN");
    assert_int_equal(core_stats(rig.core).games, 0);
}

static Ip ip_of(const char *text) {
    Ip ip;
    REQUIRE(ip_read(text, strlen(text), &ip), "not an address: %s", text);
    return ip;
}

TEST(connections_are_counted_by_address_unless_exempt) {
    static const struct {
        const char *address;
        bool enters;
    } steps[] = {
        {"192.0.2.1", true},   {"192.0.2.2:80", true},      {"::ffff:192.0.2.1", false},
        {"2001:db8::1", true}, {"[2001:db8::2]:80", false}, {"2001:db8:0:1::1", true},
        {"10.1.127.9", true},  {"10.1.127.9", true},        {"::1", true},
        {"::1", true},         {"10.1.128.9", true},        {"10.1.128.9", false},
        {"10.1.0.1", true},    {"10.1.0.1", false}, // the server is full
    };
    LimitsConfig config = {.max_count = 10, .max_per_address = 1};
    ConnectionLimits limits;
    Problem problem;
    NetPeer *peers[COUNT_OF(steps)];
    for (const char *const *bad = (const char *const[]){"", "10.0.0.0/33", "1.2.3", "::/x", NULL};
         *bad; bad++)
        assert_false(networks_read(&config.exempt, *bad, &problem));
    assert_true(networks_read(&config.exempt, " 10.1.0.0/17, [::1]", &problem));
    connection_limits_init(&limits, &config);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const PeerAddress address = connection_limits_address(&limits, ip_of(steps[i].address));
        peers[i] = connection_limits_enter(&limits, &address);
        REQUIRE((peers[i] != NULL) == steps[i].enters, "wrong for step %zu", i);
    }
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (peers[i]) connection_limits_leave(&limits, peers[i]);
    assert_int_equal(limits.count + limits.peers.count, 0);
    hash_table_free(&limits.peers, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_quiet_connection_is_answered_in_the_next_tick),
        CASE(addresses_share_equally_however_many_connections_they_have),
        CASE(players_hear_of_a_move_before_a_crowd_of_watchers),
        CASE(an_address_that_stores_too_much_waits_and_is_refused_nothing),
        CASE(an_address_evicts_only_its_own_invitations_and_then_waits),
        CASE(the_computer_searches_only_for_a_player_who_is_there),
        CASE(the_computer_is_charged_for_its_search_and_not_for_its_wait),
        CASE(connections_are_counted_by_address_unless_exempt),
        CASE(wrong_codes_are_limited_for_an_address_but_its_keys_still_work),
        CASE(a_ban_closes_all_of_a_players_waiting_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
