// The client's model, fed by hand-written server lines.
#include "client/model/model.h"
#include "tests/support/testing.h"

#define SNAPSHOT "game=ABC n=3 k=3 vs=friend x_name=Ann o_name=Bob you=X "
#define FRESH SNAPSHOT "round=1 phase=playing board=BBBBBBBBB turn=X moves=\"\""

static Model model;
static NoticeKind last_kind;
static const char *told;

static void on_notice(void *context, NoticeKind kind, const char *text) {
    (void)context;
    last_kind = kind;
    told = format("%s%s\n", told, text);
}

static void discard(void *unused) {
    (void)unused;
    model_free(&model);
}

static void hear(const char *line) {
    model_receive(&model, format("%s", line));
}

static void assert_sent(const char *text) {
    assert_string_equal(buffer_text(&model.outgoing), text);
    buffer_clear(&model.outgoing);
}

static void begin(void) {
    told = "";
    model_init(&model, on_notice, NULL);
    on_tidy_up(discard, NULL);
    model.identity.is_guest = true;
    model_link_up(&model);
    assert_sent("HELLO 1\n");
    hear("OK HELLO protocol=1 features=subscribe");
}

static void sit_down(void) {
    begin();
    model_enter(&model, &(GameChoice){.kind = CHOICE_JOIN, .key = "abc", .name = "Ann"});
    assert_sent("NAME Ann\nJOIN abc\n");
    hear("OK NAME name=Ann");
    hear("OK JOIN game=ABC n=3 k=3 token=secret");
    hear("* START " FRESH);
}

static void reconnect(const char *reply) {
    model_link_down(&model, "test");
    model_link_up(&model);
    assert_sent("HELLO 1\nRESUME secret\n");
    hear("OK HELLO protocol=1 features=subscribe");
    hear(reply);
    char *chat = strstr(buffer_text(&model.outgoing), "CHAT after=");
    if (chat) model.outgoing.length = (size_t)(chat - model.outgoing.data); // it is asked for last
}

static void send_move(void) {
    sit_down();
    model_act(&model, ACTION_MOVE, 1, 1);
    assert_sent("MOVE 1,1 if=ABC/1/playing/0/0\n");
}

TEST(a_move_that_never_arrived_is_sent_again) {
    send_move();
    reconnect("OK RESUME " FRESH);
    assert_sent("MOVE 1,1 if=ABC/1/playing/0/0\n");
    assert_contains(told, "Connection lost (test). Reconnecting...\nReconnected.\n");
}

TEST(a_move_that_arrived_is_not_sent_again) {
    send_move();
    reconnect("OK RESUME " SNAPSHOT
              "round=1 phase=playing board=OBBBXBBBB turn=X moves=\"1,1 0,0\"");
    assert_sent("");
    assert_false(model_is_busy(&model));
}

TEST(a_move_is_not_carried_into_the_next_round) {
    send_move();
    reconnect("OK RESUME " SNAPSHOT "round=3 phase=playing board=BBBBBBBBB turn=X moves=\"\"");
    assert_sent("");
}

TEST(a_move_made_while_offline_waits_for_the_link) {
    sit_down();
    model_link_down(&model, "test");
    model_act(&model, ACTION_MOVE, 0, 2);
    assert_sent("");
    reconnect("OK RESUME " FRESH);
    assert_sent("MOVE 0,2 if=ABC/1/playing/0/0\n");
}

TEST(a_move_that_could_not_be_stored_is_retried) {
    send_move();
    hear("ERR STORAGE The server cannot save.");
    model_tick(&model);
    assert_sent("");
    model.now_ms = model_deadline_ms(&model);
    model_tick(&model);
    assert_sent("MOVE 1,1 if=ABC/1/playing/0/0\n");
}

TEST(a_refused_move_says_why_and_frees_the_player) {
    send_move();
    hear("OK PING");
    hear("* FUTURE game=ABC new=field");
    hear("ERR TAKEN That space is already taken!");
    assert_int_equal(last_kind, NOTICE_REFUSED);
    assert_contains(told, "already taken");
    assert_false(model_is_busy(&model));
}

TEST(a_server_that_is_too_old_gets_one_clear_message) {
    begin();
    model_link_up(&model);
    hear("OK HELLO protocol=1 server=ttt-server/1.2.0 features=players");
    assert_int_equal(model.stage, STAGE_DONE);
    assert_contains(buffer_text(&model.sentence), "(ttt-server/1.2.0) is too old");
}

TEST(a_listing_is_asked_for_again_only_when_it_has_changed) {
    begin();
    assert_true(model_needs_refresh(&model, "lobby"));
    assert_sent("SUBSCRIBE lobby\n");
    hear("OK SUBSCRIBE");
    model.now_ms += 3600000;
    assert_false(model_needs_refresh(&model, "lobby"));
    hear("* CHANGED topic=lobby");
    assert_true(model_needs_refresh(&model, "lobby"));
}

TEST(a_replaced_client_stops) {
    sit_down();
    hear("* BYE reason=replaced");
    assert_int_equal(last_kind, NOTICE_FAILED);
    assert_int_equal(model.stage, STAGE_DONE);
}

TEST(a_lost_seat_ends_the_sitting) {
    sit_down();
    reconnect("ERR BAD_TOKEN No seat has that token.");
    assert_sent("REPLAY ABC\n");
    hear("* ROUND round=2 result=O_WIN reason=time x_name=Bob o_name=Ann moves=\"\"");
    hear("OK REPLAY game=ABC n=3 k=3 count=1 earlier=7");
    assert_sent("REPLAY ABC earlier=7\n");
    hear("* ROUND round=1 result=X_WIN reason=resign x_name=Ann o_name=Bob moves=1,1");
    hear("OK REPLAY game=ABC n=3 k=3 count=1");
    assert_non_null(strstr(told, "Final score: Ann 2, Bob 0, draws 0"));
    assert_int_equal(last_kind, NOTICE_FAILED);
    assert_false(model_is_player(&model));
}

TEST(it_gives_up_on_a_server_that_stays_away_but_keeps_the_seat) {
    sit_down();
    model_link_down(&model, "test");
    model.now_ms = GIVE_UP_AFTER_MS - 1;
    model_link_down(&model, "test");
    model_tick(&model);
    assert_int_equal(model.stage, STAGE_IN_GAME);
    model.now_ms++;
    model_tick(&model);
    assert_int_equal(last_kind, NOTICE_FAILED);
    assert_true(model_is_player(&model));
}

TEST(quitting_does_not_wait_for_ever) {
    sit_down();
    model_quit(&model);
    assert_sent("QUIT\n");
    model.now_ms = model_deadline_ms(&model);
    model_tick(&model);
    assert_int_equal(last_kind, NOTICE_FINISHED);
}

TEST(a_seat_is_asked_for_again_until_the_server_says_it_is_gone) {
    sit_down();
    reconnect("ERR STORAGE The server cannot save.");
    model.now_ms = model_deadline_ms(&model);
    model_tick(&model);
    assert_sent("RESUME secret\n");
    hear("OK RESUME " FRESH);
    assert_true(model.is_online);
}

TEST(only_an_action_that_has_not_left_can_be_replaced) {
    sit_down();
    model_link_down(&model, "test");
    model_act(&model, ACTION_MOVE, 0, 0);
    model_act(&model, ACTION_MOVE, 2, 2);
    reconnect("OK RESUME " FRESH);
    model_act(&model, ACTION_RESIGN, 0, 0);
    assert_sent("MOVE 2,2 if=ABC/1/playing/0/0\n");
    assert_int_equal(last_kind, NOTICE_REFUSED);
}

TEST(offers_and_clocks_follow_the_game) {
    sit_down();
    hear("* OFFER game=ABC kind=draw mark=O");
    assert_true(game_state_has_offer(&model.game, OFFER_DRAW, false));
    model_act(&model, ACTION_MOVE, 1, 1);
    model.now_ms = 500;
    hear("OK MOVE mark=X at=1,1 board=BBBBXBBBB status=IN_PROGRESS turn=O x_ms=9000 o_ms=8000");
    assert_int_equal(model.game.offer, OFFER_NONE);
    assert_int_equal(game_state_time_left_ms(&model.game, MARK_X, 1500), 9000);
    assert_int_equal(game_state_time_left_ms(&model.game, MARK_O, 1500), 7000);
    assert_int_equal(game_state_time_left_ms(&model.game, MARK_O, 99000), 0);
}

TEST(nothing_from_a_server_is_a_control_sequence) {
    sit_down();
    hear("* SAY game=ABC mark=O name=\x1b[31m text=\"\x1b]0;x\x07 \xc2\x9b \xe2\x80\xae\"");
    assert_contains(told, "<?[31m> ?]0;x? ?? ???");
    hear("* MOVE game=ABC at=7,7 board=BBBBBBBBB");
    assert_int_equal(last_kind, NOTICE_FAILED);
}

TEST(a_replay_steps_both_ways_across_rounds) {
    begin();
    model_enter(&model, &(GameChoice){.kind = CHOICE_REPLAY, .key = "ABC"});
    hear("* ROUND round=1 moves=\"0,0 1,0 0,1 1,1 0,2\" result=X_WIN reason=line x_name=Ann "
         "o_name=Bob");
    hear("* ROUND round=2 moves=2,2 result=O_WIN reason=resign x_name=Bob o_name=Ann");
    hear("OK REPLAY game=ABC n=3 k=3 count=2");
    const GameState *game = &model.game;
    assert_false(replay_step(&model.replay, &model.game, false));
    int steps = 0;
    while (replay_step(&model.replay, &model.game, true))
        steps++;
    assert_int_equal(steps, 7);
    assert_true(game->round == 2 && game->status == STATUS_O_WIN && game->sides[MARK_O].wins == 2);
    assert_true(replay_step(&model.replay, &model.game, false) &&
                replay_step(&model.replay, &model.game, false));
    assert_true(game->round == 1 && game->line.count == 3 && game->board.last_cell == 2 &&
                game->sides[MARK_X].wins == 1);
}

TEST(a_move_that_was_taken_back_is_not_sent_again) {
    send_move();
    reconnect("OK RESUME " FRESH " takebacks=1");
    assert_sent("");
}

TEST(a_move_out_of_turn_is_not_kept_for_the_link) {
    send_move();
    hear("OK MOVE mark=X at=1,1 status=IN_PROGRESS board=BBBBXBBBB turn=O");
    model_link_down(&model, "test");
    model_act(&model, ACTION_MOVE, 0, 0);
    assert_int_equal(last_kind, NOTICE_REFUSED);
    assert_int_equal(model.action.kind, ACTION_NONE);
}

TEST(a_kicked_player_hears_what_it_cost) {
    send_move();
    hear("OK MOVE mark=X at=1,1 status=IN_PROGRESS board=BBBBXBBBB turn=O");
    hear("* BYE reason=kicked");
    assert_contains(told, "The server's operator has kicked you. Your round counts as resigned.\n");
}

TEST(a_kick_before_the_first_move_costs_nothing) {
    sit_down();
    hear("* BYE reason=kicked");
    assert_contains(told, "The server's operator has kicked you.\n");
}

TEST(a_closed_game_has_nobody_to_move) {
    sit_down();
    hear("* LEFT game=ABC mark=none");
    assert_int_equal(model.game.turn, MARK_NONE);
}

TEST(a_hint_that_is_not_proven_is_called_a_guess) {
    sit_down();
    model_ask_hint(&model);
    hear("OK SOLVE value=UNKNOWN chance=62 best=1,1");
    assert_contains(told, "Hint: 1,1, an estimated chance of 62%.\n");
}

TEST(a_win_by_count_gives_the_tally) {
    sit_down();
    const char *board = format("XXXOOOOOO%sOOOXXXBBB%s", repeat("B", 18), repeat("B", 45));
    hear(format("* START game=ABC n=9 k=3 rules=ultimate x_name=Ann o_name=Bob round=1 phase=over "
                "status=O_WIN reason=count board=%s",
                board));
    assert_contains(told, "Bob has more small boards, 3 to 2. Bob wins!");
}

TEST(a_new_name_is_news) {
    sit_down();
    hear("* RENAMED game=ABC mark=O name=Rob");
    assert_contains(told, "Bob is now called Rob.\n");
}

TEST(a_forfeit_during_a_round_is_not_the_next_opponent) {
    begin();
    model_enter(&model, &(GameChoice){.kind = CHOICE_ENTER, .key = "CUP"});
    hear("OK ENTER tournament=CUP n=3 k=3");
    hear("* START tournament=CUP " FRESH);
    hear("* PAIRED tournament=CUP game=DEF x_name=Ann o_name=Cy");
    hear("* RESULT tournament=CUP game=DEF x_name=Ann o_name=Cy round=1 result=X_WIN");
    assert_lacks(told, "Next opponent");
    assert_contains(told, "Round 1 against Cy is won by forfeit.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_move_that_never_arrived_is_sent_again),
        CASE(a_move_that_arrived_is_not_sent_again),
        CASE(a_move_is_not_carried_into_the_next_round),
        CASE(a_move_made_while_offline_waits_for_the_link),
        CASE(a_move_that_could_not_be_stored_is_retried),
        CASE(a_refused_move_says_why_and_frees_the_player),
        CASE(a_server_that_is_too_old_gets_one_clear_message),
        CASE(a_listing_is_asked_for_again_only_when_it_has_changed),
        CASE(a_replaced_client_stops),
        CASE(a_lost_seat_ends_the_sitting),
        CASE(it_gives_up_on_a_server_that_stays_away_but_keeps_the_seat),
        CASE(quitting_does_not_wait_for_ever),
        CASE(a_seat_is_asked_for_again_until_the_server_says_it_is_gone),
        CASE(only_an_action_that_has_not_left_can_be_replaced),
        CASE(offers_and_clocks_follow_the_game),
        CASE(nothing_from_a_server_is_a_control_sequence),
        CASE(a_replay_steps_both_ways_across_rounds),
        CASE(a_move_that_was_taken_back_is_not_sent_again),
        CASE(a_move_out_of_turn_is_not_kept_for_the_link),
        CASE(a_kicked_player_hears_what_it_cost),
        CASE(a_kick_before_the_first_move_costs_nothing),
        CASE(a_closed_game_has_nobody_to_move),
        CASE(a_hint_that_is_not_proven_is_called_a_guess),
        CASE(a_win_by_count_gives_the_tally),
        CASE(a_new_name_is_news),
        CASE(a_forfeit_during_a_round_is_not_the_next_opponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
