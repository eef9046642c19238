// What needs the core's clock, or a failing store, or a reader who is slow on purpose.
#include "server/core/game/game.h"
#include "tests/support/scene.h"

TEST(a_clock_charges_the_mover_and_adds_the_increment) {
    begin(NULL);
    pair("3 clock=10+2");
    pass(3000);
    ask(&ann, "1,1", "OK MOVE x_ms=9000 o_ms=10000");
    pass(9999);
    ask(&ann, "STATE", "OK STATE phase=playing x_ms=9000 o_ms=1");
    rig.now_ms++;
    ask(&bob, "0,0", "ERR GAME_OVER");
    assert_line(find(&ann, "* END"), "* END result=X_WIN reason=time");
    ask(&ann, "AGAIN", "OK AGAIN");
    ask(&bob, "AGAIN", "OK AGAIN");
    assert_line(find(&bob, "* START"), "* START x_ms=10000 o_ms=10000");
}

TEST(downtime_is_charged_to_nobody) {
    begin(scratch("games.db"));
    const char *token = field_of(pair("3 clock=200"), "token");
    pass(3000);
    ask(&ann, "1,1", "OK MOVE");
    pass(1000);
    core_shut_down(rig.core);
    rig_settle(&rig);
    rig_stop(&rig);
    rig.now_ms += 86400000;
    boot();
    ask(&ann, format("RESUME %s", token), "OK RESUME x_ms=197000 o_ms=199000 away=O");
    pass(DEFAULT_GRACE_S * 1000 - 1);
    assert_null(find(&ann, "* END"));
    pass(1);
    assert_line(find(&ann, "* END"), "* END result=X_WIN reason=abandoned");
}

TEST(a_round_that_both_have_left_is_not_scored) {
    begin(NULL);
    const char *code = field_of(pair("3"), "game");
    ask(&ann, "1,1", "OK MOVE");
    ask(&cy, format("WATCH %s", code), "OK WATCH");
    wire_drop(&ann);
    wire_drop(&bob);
    pass(0);
    pass(DEFAULT_GRACE_S * 1000L);
    assert_line(find(&cy, "* LEFT"), "* LEFT x_wins=0 o_wins=0");
    ask(&cy, format("REPLAY %s", code), "ERR NO_SUCH_GAME");
}

TEST(clocks_rest_while_both_players_are_gone) {
    begin(NULL);
    const char *token = field_of(pair("3 clock=10"), "token");
    wire_drop(&ann);
    pass(0);
    pass(2000);
    wire_drop(&bob);
    pass(0);
    pass(60000);
    ask(&cy, format("RESUME %s", token), "OK RESUME phase=playing x_ms=8000");
    pass(1000);
    ask(&cy, "STATE", "OK STATE x_ms=7000");
}

TEST(the_computer_minds_its_clock) {
    begin(NULL);
    rig.holds_jobs = true;
    ask(&ann, "NEW 9 vs=computer clock=2 first=them", "OK NEW");
    assert_in_range(STAILQ_FIRST(&rig.jobs)->most_ms, 1, 200);
}

TEST(a_tick_that_is_run_again_forgets_its_first_run) {
    begin(NULL);
    ask(&cy, "BOARD XBBBBBBBB", "OK BOARD");
    pair("3");
    rig.fails_saves = true;
    send_text(&cy, "STATE\nBOARD XOXBBBBBB\n");
    send_text(&ann, format("%s1,1\n", repeat("SAY hello\n", 10)));
    pass(0);
    assert_line(next_reply(&cy), "OK STATE board=XBBBBBBBB");
    for (int i = 0; i < 10; i++)
        assert_line(next_reply(&ann), "OK SAY");
    ask(&cy, "STATE", "OK BOARD");
    assert_line(next_reply(&cy), "OK STATE board=XOXBBBBBB");
}

TEST(a_first_round_does_not_start_unstored) {
    begin(NULL);
    const char *reply = ask(&ann, "NEW 3 vs=friend", "OK NEW");
    wire_drop(&ann);
    ask(&bob, format("JOIN %s", field_of(reply, "game")), "OK JOIN");
    rig.fails_saves = true;
    ask(&cy, format("RESUME %s", field_of(reply, "token")), "ERR STORAGE");
    assert_null(find(&bob, "* START"));
}

TEST(whoever_comes_back_to_wait_meets_one_who_began_meanwhile) {
    begin(scratch("games.db"));
    for (int i = 0; i < 3; i++)
        ask(&ann, "NEW 4 vs=friend", "OK NEW");
    const char *oldest = ask(&ann, "NEW 3", "OK NEW");
    rig_stop(&rig);
    boot();
    const char *game = field_of(ask(&bob, "NEW 3", "OK NEW"), "game");
    const char *resume = format("RESUME %s", field_of(oldest, "token"));
    ask(&ann, resume, format("OK RESUME game=%s", game));
    assert_line(find(&bob, "* START"), format("* START game=%s", game));
    ask(&cy, format("WATCH %s", field_of(oldest, "game")), "ERR NO_SUCH_GAME");
    ask(&cy, resume, format("OK RESUME game=%s phase=playing", game));
}

TEST(a_token_must_match_in_every_bit) {
    begin(NULL);
    const char *reply = ask(&ann, "NEW 3", "OK NEW");
    session_game(ann.session)->state.seats[OWNER].token.bytes[TOKEN_BYTES - 1] ^= 1;
    ask(&bob, format("RESUME %s", field_of(reply, "token")), "ERR BAD_TOKEN");
}

TEST(history_keeps_its_codes_and_ids_to_itself) {
    begin(scratch("games.db"));
    const char *first = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "game");
    ask(&ann, "DRAW", "OK DRAW");
    ask(&ann, "LEAVE", "OK LEAVE");
    // Enough other changes that the journal no longer speaks of that game.
    ask(&bob, "NEW 4", "OK NEW");
    for (int i = 0; i < 1100; i++)
        ask(&bob, "NAME Bob", "OK NAME");
    rig_stop(&rig);
    rig.random_state = 0; // so that the same codes are drawn again
    boot();
    const char *second = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "game");
    assert_string_not_equal(second, first);
    ask(&ann, "DRAW", "OK DRAW");
    ask(&ann, format("REPLAY %s earlier=1", second), "OK REPLAY count=0");
}

TEST(a_restored_game_is_checked_against_the_rules) {
    begin(scratch("games.db"));
    const char *token = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "token");
    send_text(&ann, "0,0\n1,1\n0,1\n0,2\n2,0\n1,0\n1,2\n2,1\n");
    pass(0);
    rig_stop(&rig);
    boot();
    ask(&ann, format("RESUME %s", token), "OK RESUME dead=yes");
    ask(&ann, "NAME Ann", "OK NAME");
    ask(&ann, "DRAW", "OK DRAW");
    ask(&ann, "AGAIN", "OK AGAIN");
    ask(&ann, "1,1", "OK MOVE dead=(absent)");
    ask(&ann, "STATE", "OK STATE x_name=Ann o_name=Ann");

    session_game(ann.session)->state.series.status = STATUS_X_WIN;
    ask(&ann, "NAME Forger", "OK NAME");
    rig_stop(&rig);
    Problem problem;
    assert_false(rig_start(&rig, &problem));
    assert_contains(problem.text, "breaks the rules");
}

TEST(an_invitation_lasts_an_hour) {
    begin(NULL);
    ask(&ann, "NEW 3 vs=friend", "OK NEW");
    wire_drop(&ann);
    pass(0);
    pass(3600 * 1000 - 1);
    assert_int_equal(core_stats(rig.core).games, 1);
    pass(1);
    assert_int_equal(core_stats(rig.core).games, 0);
}

TEST(a_failed_commit_confirms_nothing_and_stops_the_clocks) {
    begin(NULL);
    pair("3 clock=10");
    find(&bob, "(everything)");
    rig.fails_saves = true;
    send_text(&ann, "1,1\nSTATE\nRESIGN\nNAME Other\nLEAVE\nSTATE XXXBOOOBX\n");
    send_text(&cy, "NEW 3\nLIST\n");
    pass(0);
    const char *replies[] = {"ERR STORAGE", "OK STATE board=BBBBBBBBB",
                             "ERR STORAGE", "ERR STORAGE",
                             "ERR STORAGE", "OK STATE status=X_WIN"};
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        assert_line(next_reply(&ann), replies[i]);
    assert_line(next_reply(&cy), "ERR STORAGE");
    assert_line(next_reply(&cy), "OK LIST count=0");
    assert_null(wire_next_line(&bob));
    pass(60000);
    rig.fails_saves = false;
    ask(&ann, "1,1", "OK MOVE x_ms=10000");
    pass(1000);
    ask(&bob, "STATS", "OK STATS moves=1 games=1");
    ask(&bob, "0,0", "OK MOVE o_ms=9000");
}

TEST(guessing_and_chat_are_slowed_down) {
    begin(NULL);
    const char *code = field_of(pair("3"), "game");
    for (int i = 0; i < 15; i++) {
        ask(&cy, "JOIN AAAAAA", "ERR NO_SUCH_GAME");
        ask(&cy, "RESUME 00", "ERR BAD_TOKEN");
    }
    ask(&cy, format("WATCH %s", code), "ERR BUSY");
    for (int i = 0; i < 10; i++)
        ask(&ann, "SAY hello", "OK SAY");
    ask(&ann, "SAY hello", "ERR BUSY");
    pass(1000);
    ask(&ann, "SAY hello", "OK SAY");
    ask(&ann, "SAY hello", "ERR BUSY");
    pass(9000);
    ask(&cy, format("WATCH %s", code), "OK WATCH");
}

TEST(someone_who_never_reads_is_paused) {
    begin(NULL);
    ann.is_deaf = true;
    while (session_wants_input(ann.session)) {
        send_text(&ann, repeat("HELP\n", 100));
        pass(0);
    }
    assert_in_range(session_output(ann.session)->length, 64 * 1024, 68 * 1024);
}

TEST(a_slow_watcher_is_dismissed_and_the_players_go_on) {
    begin(NULL);
    const char *code = field_of(ask(&ann, "NEW 9 vs=self", "OK NEW"), "game");
    ask(&cy, format("WATCH %s", code), "OK WATCH");
    cy.is_deaf = true;
    while (!strstr(buffer_text(&rig.log), "reason=slow")) {
        ask(&ann, "RESIGN", "OK RESIGN");
        ask(&ann, "AGAIN", "OK AGAIN");
        assert_true(session_output(cy.session)->length < 1024 * 1024 + 4096);
    }
    ask(&ann, "1,1", "OK MOVE");
    pass(FAREWELL_MS);
    assert_null(cy.session);
}

TEST(long_listings_are_cut_and_paged) {
    begin(NULL);
    const char *code = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "game");
    send_text(&ann, repeat("DRAW\nAGAIN\n", 700));
    pass(0);
    ask(&bob, format("REPLAY %s", code), "OK REPLAY count=700");
    static Wire crowd[101];
    for (int i = 0; i < 101; i++) {
        assert_true(rig_connect(&rig, &crowd[i]));
        ask(&crowd[i], format("NEW 3 clock=%d", 1000 + i), "OK NEW");
        buffer_free(&crowd[i].heard);
    }
    ask(&bob, "LIST", "OK LIST count=100");
    tidy_up(NULL);

    begin(scratch("games.db"));
    code = field_of(ask(&ann, "NEW 3 vs=self", "OK NEW"), "game");
    send_text(&ann, repeat("DRAW\nAGAIN\n", 1003));
    pass(0);
    const char *earlier =
        field_of(ask(&bob, format("REPLAY %s", code), "OK REPLAY count=1000"), "earlier");
    ask(&bob, format("REPLAY %s earlier=%s", code, earlier), "OK REPLAY count=3 earlier=(absent)");
    ask(&bob, format("REPLAY %s earlier=x", code), "ERR BAD_ARGUMENT");
}

TEST(a_search_is_cancelled_when_its_asker_goes) {
    begin(NULL);
    rig.holds_jobs = true;
    send_text(&ann, "SOLVE BBBBBBBBB\n");
    pass(0);
    assert_false(STAILQ_FIRST(&rig.jobs)->is_cancelled);
    wire_drop(&ann);
    pass(0);
    assert_true(STAILQ_FIRST(&rig.jobs)->is_cancelled);
}

TEST(a_move_for_a_round_that_has_ended_is_dropped) {
    begin(NULL);
    rig.holds_jobs = true;
    ask(&ann, "NEW 3 vs=computer first=me", "OK NEW");
    ask(&ann, "1,1", "OK MOVE");
    ask(&ann, "RESIGN", "OK RESIGN");
    ask(&ann, "AGAIN", "OK AGAIN");
    ask(&ann, "RESIGN", "OK RESIGN");
    ask(&ann, "AGAIN", "OK AGAIN");
    rig_finish_jobs(&rig);
    ask(&ann, "STATE", "OK STATE round=3 you=X moves=\"\"");
}

TEST(after_a_restart_the_computer_moves_once_its_player_is_back) {
    begin(scratch("games.db"));
    rig.holds_jobs = true;
    const char *token = field_of(ask(&ann, "NEW 3 vs=computer first=me", "OK NEW"), "token");
    ask(&ann, "0,0", "OK MOVE");
    rig_stop(&rig);
    rig.holds_jobs = false;
    boot();
    pass(0);
    ask(&ann, format("RESUME %s", token), "OK RESUME moves=0,0");
    assert_line(find(&ann, "* MOVE"), "* MOVE at=1,1");
}

TEST(a_waiting_ultimate_game_may_begin_anywhere) {
    begin(NULL);
    ask(&ann, "NEW ultimate vs=friend", "OK NEW");
    ask(&ann, "ANALYSE", "OK ANALYSE count=81");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_clock_charges_the_mover_and_adds_the_increment),
        CASE(downtime_is_charged_to_nobody),
        CASE(a_round_that_both_have_left_is_not_scored),
        CASE(clocks_rest_while_both_players_are_gone),
        CASE(the_computer_minds_its_clock),
        CASE(a_tick_that_is_run_again_forgets_its_first_run),
        CASE(a_first_round_does_not_start_unstored),
        CASE(whoever_comes_back_to_wait_meets_one_who_began_meanwhile),
        CASE(a_token_must_match_in_every_bit),
        CASE(history_keeps_its_codes_and_ids_to_itself),
        CASE(a_restored_game_is_checked_against_the_rules),
        CASE(an_invitation_lasts_an_hour),
        CASE(a_failed_commit_confirms_nothing_and_stops_the_clocks),
        CASE(guessing_and_chat_are_slowed_down),
        CASE(someone_who_never_reads_is_paused),
        CASE(a_slow_watcher_is_dismissed_and_the_players_go_on),
        CASE(long_listings_are_cut_and_paged),
        CASE(a_search_is_cancelled_when_its_asker_goes),
        CASE(a_move_for_a_round_that_has_ended_is_dropped),
        CASE(after_a_restart_the_computer_moves_once_its_player_is_back),
        CASE(a_waiting_ultimate_game_may_begin_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
