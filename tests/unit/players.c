// Players, holds and ratings, where a test needs the clock or the order of jobs.
#include <math.h>

#include "common/wire/names.h"
#include "server/core/player/glicko.h"
#include "tests/support/scene.h"

#define DAY_MS INT64_C(86400000)

static const char *enrol(Wire *wire, const char *name) {
    ask(wire, format("NAME %s", name), "OK NAME");
    return field_of(ask(wire, "REGISTER", "OK REGISTER"), "key");
}

static void restart(void) {
    rig_stop(&rig);
    boot();
}

TEST(glicko_2_matches_the_papers_example) {
    const GlickoResult results[] = {{{.rating = 1400, .deviation = 30}, 1},
                                    {{.rating = 1550, .deviation = 100}, 0},
                                    {{.rating = 1700, .deviation = 300}, 0}};
    const Rating after = glicko_update((Rating){1500, 200, 0.06, 0, 0}, results, COUNT_OF(results));
    // The paper rounds its intermediate values, which moves the last digit of its rating.
    assert_true(fabs(after.rating - 1464.06) < 0.01 && fabs(after.deviation - 151.52) < 0.005 &&
                fabs(after.volatility - 0.05999) < 0.00001);
}

TEST(a_rating_grows_uncertain_while_its_player_rests) {
    begin(NULL);
    enrol(&ann, "Ann"), enrol(&bob, "Bob");
    pair("3 rated=yes");
    for (int i = 0; i < 30; i++) {
        ask(&ann, "DRAW", "OK DRAW"), ask(&bob, "DRAW", "OK DRAW");
        ask(&ann, "AGAIN", "OK AGAIN"), ask(&bob, "AGAIN", "OK AGAIN");
    }
    send_text(&ann, "RANKING 3\n");
    pass(0);
    assert_line(find(&ann, "* RANK"), "* RANK rating=1500 rounds=30 uncertain=(absent)");
    find(&ann, "OK RANKING");
    pass(100 * DAY_MS);
    send_text(&ann, "RANKING 3\n");
    pass(0);
    assert_line(find(&ann, "* RANK"), "* RANK rating=1500 uncertain=yes");
}

TEST(a_held_game_waits_and_only_a_dropped_player_can_be_claimed_against) {
    begin(scratch("games.db"));
    const char *keys[] = {enrol(&ann, "Ann"), enrol(&bob, "Bob")};
    const char *code = field_of(pair("3 hold=604800"), "game");
    ask(&ann, "1,1", "OK MOVE");
    ask(&bob, "ADJOURN", "OK ADJOURN grace=604800");
    assert_line(find(&ann, "* AWAY"), "* AWAY grace=604800 adjourned=yes");
    restart();
    ask(&ann, format("LOGIN %s", keys[0]), "OK LOGIN");
    ask(&ann, format("RESUME %s", code), "OK RESUME hold=604800 away=O adjourned=yes");
    pass(6 * DAY_MS);
    ask(&ann, "CLAIM", "ERR TOO_EARLY");
    wire_drop(&bob); // it has been idle for too long
    assert_true(rig_connect(&rig, &bob));
    ask(&bob, format("LOGIN %s", keys[1]), "OK LOGIN");
    ask(&bob, format("RESUME %s", code), "OK RESUME you=O");
    wire_drop(&bob);
    pass(0);
    pass(DEFAULT_GRACE_S * 1000L - 1);
    ask(&ann, "CLAIM", "ERR TOO_EARLY Wait 1 more");
    pass(1);
    ask(&ann, "CLAIM", "OK CLAIM");
    assert_line(find(&ann, "* END"), "* END result=X_WIN reason=abandoned");
    ask(&ann, "STATE", "OK STATE phase=over");
    pass(7 * DAY_MS);
    assert_non_null(find(&ann, "* LEFT"));
}

TEST(with_a_guest_in_it_a_game_is_not_held) {
    begin(NULL);
    enrol(&ann, "Ann");
    pair("3 hold=3600");
    ask(&bob, "STATE", "OK STATE hold=(absent)");
    ask(&ann, "ADJOURN", "OK ADJOURN grace=120");
    assert_line(find(&bob, "* AWAY"), "* AWAY grace=120 adjourned=(absent)");
}

TEST(a_stalled_quick_match_can_be_claimed) {
    begin(NULL);
    ask(&ann, "NEW 3", "OK NEW"), ask(&bob, "NEW 3", "OK NEW");
    const bool ann_waits = line_matches(find(&ann, "* START"), "* START you=O");
    pass(STALLING_GRACES * DEFAULT_GRACE_S * 1000L - 1);
    ask(ann_waits ? &ann : &bob, "CLAIM", "ERR TOO_EARLY");
    pass(1);
    ask(ann_waits ? &bob : &ann, "CLAIM", "ERR TOO_EARLY");
    ask(ann_waits ? &ann : &bob, "CLAIM", "OK CLAIM");
}

TEST(past_a_limit_the_stalest_hold_is_closed_unscored) {
    for (int max_held = 1000; max_held >= 10; max_held /= 100, tidy_up(NULL)) {
        begin(NULL);
        rig.config.max_held_games = max_held;
        restart();
        enrol(&ann, "Ann");
        const int kept = (int)smaller(max_held, MAX_HOLDS_PER_PLAYER);
        const char *first = NULL;
        for (int i = 0; i <= kept; i++) {
            const char *reply = ask(&ann, "NEW 3 vs=self hold=9999", "OK NEW");
            first = first ? first : field_of(reply, "game");
            ask(&ann, "1,1", "OK MOVE"), ask(&ann, "ADJOURN", "OK ADJOURN");
        }
        ask(&ann, "GAMES", format("OK GAMES count=%d", kept));
        ask(&ann, format("REPLAY %s", first), "ERR NO_SUCH_GAME");
    }
}

TEST(one_player_may_hold_both_seats) {
    begin(NULL);
    const char *key = enrol(&ann, "Ann");
    ask(&bob, format("LOGIN %s", key), "OK LOGIN"), ask(&cy, format("LOGIN %s", key), "OK LOGIN");
    const char *code = field_of(pair("3"), "game");
    ask(&bob, "ADJOURN", "OK ADJOURN");
    ask(&cy, format("RESUME %s", code), "OK RESUME you=O");
    ask(&bob, format("RESUME %s mark=x", code), "OK RESUME you=X");
    ask(&bob, "RESIGN", "OK RESIGN");
    ask(&bob, "PLAYER", "OK PLAYER wins=0 losses=0");
    ask(&bob, "GAMES", "OK GAMES count=1");
}

TEST(a_timed_rematch_waits_for_whoever_offered_it) {
    begin(NULL);
    const char *token = field_of(pair("3 clock=5"), "token");
    ask(&ann, "RESIGN", "OK RESIGN"), ask(&ann, "AGAIN", "OK AGAIN");
    ask(&ann, "ADJOURN", "OK ADJOURN"), ask(&bob, "AGAIN", "OK AGAIN");
    pass(60000);
    ask(&bob, "STATE", "OK STATE round=1 phase=over agreed=yes");
    ask(&ann, format("RESUME %s", token), "OK RESUME");
    assert_line(find(&bob, "* START"), "* START round=2 x_ms=5000");
}

TEST(a_takeback_gains_no_time) {
    begin(NULL);
    pair("3 clock=10+5");
    pass(1000), ask(&ann, "1,1", "OK MOVE x_ms=14000");
    pass(2000), ask(&bob, "0,0", "OK MOVE o_ms=13000");
    ask(&ann, "UNDO", "OK UNDO"), ask(&bob, "UNDO", "OK UNDO");
    assert_line(find(&ann, "* UNDONE"), "* UNDONE x_ms=9000 o_ms=8000");
}

TEST(a_login_that_was_read_before_a_rekey_fails) {
    begin(NULL);
    const char *key = enrol(&ann, "Ann");
    rig.holds_jobs = true;
    send_text(&bob, format("LOGIN %s\n", key));
    pass(0);
    Job *job = job_queue_take(&rig.jobs);
    job->kind->run(job, &(JobTools){.history = store_history(rig.store)});
    rig.holds_jobs = false;
    ask(&ann, "REKEY", "OK REKEY");
    wire_drop(&ann);
    pass(0), pass(1);
    assert_false(core_uses_player(rig.core, 1));
    job_finish(job);
    pass(0);
    assert_line(next_reply(&bob), "ERR BAD_KEY");
}

TEST(a_registration_that_is_not_stored_is_undone) {
    begin(NULL);
    rig.fails_saves = true;
    ask(&ann, "REGISTER", "ERR STORAGE");
    ask(&ann, "GAMES", "ERR NOT_LOGGED_IN");
}

TEST(registering_is_limited_for_each_address) {
    begin(NULL);
    wire_drop(&ann);
    ann.address = 1;
    assert_true(rig_connect(&rig, &ann));
    for (int i = 0; i < REGISTER_BURST; i++)
        ask(&ann, "REGISTER", "OK REGISTER");
    ask(&ann, "REGISTER", "ERR BUSY");
    ask(&bob, "REGISTER", "OK REGISTER");
    pass(REGISTER_EVERY_MS);
    ask(&ann, "REGISTER", "OK REGISTER");
}

TEST(only_players_who_never_played_and_are_not_in_use_are_pruned) {
    begin(scratch("games.db"));
    enrol(&ann, "Played");
    ask(&ann, "NEW 3 vs=self", "OK NEW"), ask(&ann, "DRAW", "OK DRAW"),
        ask(&ann, "LEAVE", "OK LEAVE");
    enrol(&ann, "Unused"); // renames p1, and makes p2
    enrol(&bob, "Seated"), ask(&bob, "NEW 3 vs=friend", "OK NEW");
    enrol(&ann, "Newest");
    restart();
    const int64_t due_s = RIG_EPOCH_S + UNUSED_PLAYER_DAYS * 86400L;
    assert_int_equal(store_prune(rig.store, due_s, 0, NULL), PRUNED_ALL);
    assert_int_equal(store_prune(rig.store, due_s + 1, 0, NULL), PRUNED_SOME);
    restart();
    assert_int_equal(
        query("games.db", "SELECT group_concat(id, '') FROM (SELECT id FROM players ORDER BY id)"),
        13);
    ask(&cy, "REGISTER", "OK REGISTER player=p5"); // p4 is gone, but stays used
}

TEST(forgetting_takes_the_name_out_of_a_long_history) {
    begin(scratch("games.db"));
    const char *key = enrol(&ann, "Zebedee");
    const char *code = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "game");
    send_text(&ann, format("HELLO 1\n%sLEAVE\nFORGET\n", repeat("DRAW\nAGAIN\n", 4500)));
    pass(0);
    send_text(&bob, format("REPLAY %s\n", code));
    pass(0);
    assert_line(find(&bob, "* ROUND"), "* ROUND x_name=Anonymous x_player=(absent)");
    restart();
    while (store_scrub(rig.store)) {
    }
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds WHERE x_name = 'Anonymous' "
                                       "AND o_name = 'Anonymous'"),
                     4500);
    assert_int_equal(
        query("games.db", format("SELECT count(*) FROM journal WHERE instr(entries, "
                                 "CAST('Zebedee' AS BLOB)) OR instr(entries, CAST('%s' AS BLOB))",
                                 key)),
        0);
}

TEST(a_player_who_is_made_and_forgotten_in_one_tick_leaves_no_name) {
    begin(scratch("games.db"));
    send_text(&ann, "NAME Zebedee\nREGISTER\nNEW 3 vs=self\nRESIGN\nLEAVE\nFORGET\n");
    rig_tick(&rig);
    restart();
    ask(&bob, "REGISTER", "OK REGISTER player=p2");
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds WHERE x_name = 'Anonymous'"),
                     1);
}

TEST(at_the_limit_a_held_invitation_goes_before_a_game_that_has_begun) {
    begin(NULL);
    rig.config.max_held_games = 2;
    restart();
    const char *token = field_of(ask(&ann, "NEW 3 vs=self hold=9999", "OK NEW"), "token");
    ask(&ann, "ADJOURN", "OK ADJOURN");
    ask(&ann, "NEW 3 vs=friend hold=9999", "OK NEW"), ask(&ann, "ADJOURN", "OK ADJOURN");
    ask(&bob, "NEW 3 vs=self", "OK NEW");
    ask(&ann, format("RESUME %s", token), "OK RESUME");
}

TEST(a_seat_that_is_being_left_is_not_counted_as_a_hold) {
    begin(NULL);
    enrol(&ann, "Ann"), enrol(&bob, "Bob");
    const char *code = field_of(ask(&bob, "NEW 3 vs=friend hold=9999", "OK NEW"), "game");
    ask(&bob, "ADJOURN", "OK ADJOURN");
    for (int i = 1; i < MAX_HOLDS_PER_PLAYER; i++)
        ask(&ann, "NEW 3 vs=self hold=9999", "OK NEW"), ask(&ann, "ADJOURN", "OK ADJOURN");
    ask(&ann, format("JOIN %s", code), "OK JOIN");
    ask(&ann, "NEW 3 vs=self hold=9999", "OK NEW");
    ask(&ann, "GAMES", "OK GAMES count=50");
}

TEST(past_games_come_in_pages_and_memory_has_its_bound) {
    begin(NULL);
    enrol(&ann, "Ann");
    send_text(&ann, repeat("NEW 3 vs=self\nDRAW\n", GAMES_PAGE + 4));
    pass(0);
    find(&ann, "(everything)");
    const char *earlier = field_of(ask(&ann, "GAMES", "OK GAMES count=51"), "earlier");
    ask(&ann, format("GAMES earlier=%s", earlier), "OK GAMES count=3 earlier=(absent)");
    send_text(&bob, repeat("REGISTER\n", MEMORY_STORE_PLAYERS + 1000));
    pass(0);
    ask(&ann, "PLAYER p2", "ERR NO_SUCH_PLAYER");
    ask(&ann, "PLAYER p1", "OK PLAYER");
}

TEST(a_name_must_show_something) {
    Problem problem;
    const char *const blanks[] = {"\u200b", "\u3164\u2800", "\u200e \u00ad", "\ufe0f",
                                  "\U000e0041"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        assert_false(name_is_valid(blanks[i], &problem));
    assert_true(name_is_valid("👩\u200d💻", &problem) && name_is_valid("e\u0301", &problem));
}

TEST(only_time_spent_connected_counts_towards_a_claim) {
    begin(NULL);
    enrol(&ann, "Ann"), enrol(&bob, "Bob");
    const char *code = field_of(pair("3 hold=9999"), "game");
    ask(&ann, "1,1", "OK MOVE"), ask(&ann, "ADJOURN", "OK ADJOURN");
    wire_drop(&bob);
    pass(0), pass(2000L * DEFAULT_GRACE_S);
    ask(&ann, format("RESUME %s", code), "OK RESUME");
    ask(&ann, "CLAIM", "ERR TOO_EARLY Wait 120 more");
}

TEST(a_hold_that_someone_sits_in_outlasts_newer_ones) {
    begin(NULL);
    ask(&bob, format("LOGIN %s", enrol(&ann, "Ann")), "OK LOGIN");
    ask(&bob, "NEW 3 vs=self hold=9999", "OK NEW");
    for (int i = 0; i < MAX_HOLDS_PER_PLAYER; i++)
        ask(&ann, "NEW 3 vs=self hold=9999", "OK NEW"), ask(&ann, "ADJOURN", "OK ADJOURN");
    ask(&bob, "1,1", "OK MOVE");
}

TEST(a_rated_rematch_waits_too) {
    begin(NULL);
    enrol(&ann, "Ann"), enrol(&bob, "Bob");
    pair("3 rated=yes");
    ask(&ann, "RESIGN", "OK RESIGN"), ask(&ann, "AGAIN", "OK AGAIN");
    ask(&ann, "ADJOURN", "OK ADJOURN"), ask(&bob, "AGAIN", "OK AGAIN");
    ask(&bob, "STATE", "OK STATE round=1 phase=over agreed=yes");
}

TEST(a_takeback_leaves_a_last_second_but_adds_none) {
    for (int left_ms = 400; left_ms <= 4000; left_ms *= 10, tidy_up(NULL)) {
        begin(NULL);
        pair("3 clock=10+5");
        ask(&ann, "1,1", "OK MOVE x_ms=15000"), ask(&bob, "0,0", "OK MOVE");
        pass(15000 - left_ms);
        ask(&ann, "UNDO", "OK UNDO"), ask(&bob, "UNDO", "OK UNDO");
        assert_line(find(&ann, "* UNDONE"),
                    left_ms < 1000 ? "* UNDONE x_ms=400" : "* UNDONE x_ms=1000");
    }
}

TEST(a_win_against_one_who_has_rested_says_less) {
    const Rating known = {1500, 50, 0.06, .rounds = 30};
    const int64_t year_s = 365 * 86400L;
    Rating active = known;
    active.rated_at = year_s;
    assert_true(glicko_after_round(active, known, 1, year_s).rating <
                glicko_after_round(active, active, 1, year_s).rating);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(glicko_2_matches_the_papers_example),
        CASE(a_rating_grows_uncertain_while_its_player_rests),
        CASE(a_held_game_waits_and_only_a_dropped_player_can_be_claimed_against),
        CASE(with_a_guest_in_it_a_game_is_not_held),
        CASE(a_stalled_quick_match_can_be_claimed),
        CASE(past_a_limit_the_stalest_hold_is_closed_unscored),
        CASE(one_player_may_hold_both_seats),
        CASE(a_timed_rematch_waits_for_whoever_offered_it),
        CASE(a_takeback_gains_no_time),
        CASE(a_login_that_was_read_before_a_rekey_fails),
        CASE(a_registration_that_is_not_stored_is_undone),
        CASE(registering_is_limited_for_each_address),
        CASE(only_players_who_never_played_and_are_not_in_use_are_pruned),
        CASE(forgetting_takes_the_name_out_of_a_long_history),
        CASE(a_player_who_is_made_and_forgotten_in_one_tick_leaves_no_name),
        CASE(at_the_limit_a_held_invitation_goes_before_a_game_that_has_begun),
        CASE(a_seat_that_is_being_left_is_not_counted_as_a_hold),
        CASE(past_games_come_in_pages_and_memory_has_its_bound),
        CASE(a_name_must_show_something),
        CASE(only_time_spent_connected_counts_towards_a_claim),
        CASE(a_hold_that_someone_sits_in_outlasts_newer_ones),
        CASE(a_rated_rematch_waits_too),
        CASE(a_takeback_leaves_a_last_second_but_adds_none),
        CASE(a_win_against_one_who_has_rested_says_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
