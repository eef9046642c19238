// The rules of tournaments, on a clock that the test moves.
#include "tests/support/naive.h"
#include "tests/support/scene.h"

enum { MAX_BOTS = 129 };

typedef enum { PLAYS, RESIGNS, HANGS } Manner;

typedef struct {
    Wire wire;
    Manner manner;
    const char *key;
    const char *id;
    char you;
    bool has_finished;
} Bot;

static Bot bots[MAX_BOTS];
static int bot_count;
static const char *code;

static void free_bots(void *unused) {
    (void)unused;
    for (Bot *bot = bots; bot < bots + bot_count; bot++) {
        wire_drop(&bot->wire);
        buffer_free(&bot->wire.heard);
    }
}

static void add_bot(const char *reply) {
    Bot *bot = &bots[bot_count++];
    *bot = (Bot){0};
    assert_true(rig_connect(&rig, &bot->wire));
    ask(&bot->wire, "HELLO 1", "OK HELLO");
    const char *registered = ask(&bot->wire, "REGISTER", "OK REGISTER");
    bot->key = field_of(registered, "key");
    bot->id = field_of(registered, "player");
    ask(&bot->wire, format("ENTER %s", code), reply);
}

static void open_with(const char *options, int count) {
    begin(scratch("games.db"));
    bot_count = 0;
    on_tidy_up(free_bots, NULL);
    ask(&ann, "REGISTER", "OK REGISTER");
    code = field_of(ask(&ann, format("TOURNAMENT %s", options), "OK TOURNAMENT"), "tournament");
    while (bot_count < count)
        add_bot("OK ENTER");
}

// With the first free cell, which makes X win on 3x3.
static bool answer(Bot *bot) {
    bool has_acted = false;
    for (char *line = NULL; (line = wire_next_line(&bot->wire));) {
        Message message;
        assert_true(message_read(line, &message));
        bot->has_finished |= message_is(&message, MESSAGE_EVENT, "FINISHED");
        if (message_has(&message, "you")) bot->you = message_text(&message, "you")[0];
        if (message_text(&message, "turn")[0] != bot->you || !bot->you || bot->manner == HANGS)
            continue;
        const char *board = message_text(&message, "board");
        const int cell = (int)(strchr(board, 'B') - board);
        char move[32];
        snprintf(move, sizeof move, "%d,%d\n", cell / 3, cell % 3);
        send_text(&bot->wire, bot->manner == RESIGNS ? "RESIGN\n" : move);
        has_acted = true;
    }
    return has_acted;
}

// Until nothing more happens without time passing.
static void play(void) {
    for (int quiet = 0; quiet < 4; quiet++) {
        pass(2);
        for (Bot *bot = bots; bot < bots + bot_count; bot++)
            if (answer(bot)) quiet = 0;
    }
}

static void start(void) {
    ask(&ann, format("BEGIN %s", code), "OK BEGIN");
    play();
}

static void play_for(int seconds) {
    while (seconds-- > 0) {
        pass(1000);
        play();
    }
}

static const char *rows_of(const char *verb) {
    const char *rows = "";
    send_text(&cy, format("%s %s\n", verb, code));
    rig_settle(&rig);
    for (const char *line = NULL; (line = wire_next_line(&cy));)
        rows = format("%s%s\n", rows, line);
    return rows;
}

static void assert_standing(const Bot *bot, const char *fields) {
    const char *row = strstr(rows_of("STANDINGS"), format(" player=%s ", bot->id));
    assert_non_null(row);
    while (*row != '*')
        row--;
    assert_line(format("%.*s", (int)strcspn(row, "\n"), row), format("* STANDING %s", fields));
}

TEST(marks_are_balanced_and_the_tiebreak_is_sonneborn_berger) {
    open_with("3 pause=0 rounds=1", 6);
    ask(&bots[1].wire, format("WITHDRAW %s", code), "OK WITHDRAW"); // leaves a gap in the slots
    bots[5].manner = RESIGNS;
    start();
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), 10);
    assert_int_equal(
        query("games.db", "SELECT max(c) FROM (SELECT count(*) c FROM rounds GROUP BY x_player)"),
        2);
    // The last one starts against the first and the third, and so gives them a point more.
    assert_standing(&bots[0], "rank=2 points=3 wins=3 losses=1 tiebreak=4");
    assert_standing(&bots[3], "rank=1 points=3 tiebreak=5");
    assert_standing(&bots[5], "rank=5 points=0 losses=4 tiebreak=0");
    assert_true(bots[0].has_finished && bots[5].has_finished);
}

TEST(pairings_run_side_by_side_after_the_pause) {
    open_with("3", 4);
    for (int i = 0; i < 4; i++)
        bots[i].manner = HANGS;
    start();
    assert_contains(rows_of("PAIRINGS"), "count=2");
    pass(4900);
    assert_null(find(&bots[0].wire, "* START"));
    pass(200);
    for (int i = 0; i < 4; i++)
        assert_line(find(&bots[i].wire, "* START"),
                    format("* START tournament=%s clock=60+1", code));
    ask(&bots[0].wire, "UNDO", "ERR DISABLED");
    ask(&bots[0].wire, "AGAIN", "ERR DISABLED");
    ask(&bob, format("LOGIN %s", bots[0].key), "OK LOGIN");
    ask(&bob, "SOLVE BBBBBBBBB", "ERR IN_GAME");
    ask(&bob, "FORGET", "ERR IN_GAME");
    ask(&bob, format("ENTER %s", code), "OK ENTER phase=running");
    assert_non_null(find(&bob, "* START"));
    assert_line(find(&bots[0].wire, "* BYE"), "* BYE reason=replaced");
    add_bot("ERR NOT_ALLOWED");
}

TEST(nobody_waits_for_one_who_is_away_and_they_may_come_back) {
    open_with("3 pause=0", 5);
    wire_drop(&bots[0].wire);
    start();
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds"), 12);
    assert_standing(&bots[0], "state=away losses=0");
    play_for(100);
    assert_true(rig_connect(&rig, &bots[0].wire));
    send_text(&bots[0].wire, format("LOGIN %s\nENTER %s\n", bots[0].key, code));
    play();
    assert_standing(&bots[0], "rank=1 points=4");
    assert_true(bots[0].has_finished);
}

TEST(after_the_grace_time_the_absent_forfeit_and_two_of_them_both_lose) {
    open_with("3 pause=0", 4);
    wire_drop(&bots[0].wire);
    wire_drop(&bots[1].wire);
    start();
    play_for(115);
    assert_false(bots[2].has_finished);
    play_for(6);
    assert_true(bots[2].has_finished);
    assert_standing(&bots[0], "points=0 losses=6");
    assert_standing(&bots[2], "points=5 losses=1");
    assert_true(rig_connect(&rig, &bots[0].wire));
    ask(&bots[0].wire, format("LOGIN %s", bots[0].key), "OK LOGIN");
    ask(&bots[0].wire, format("ENTER %s", code), "OK ENTER phase=done");
    assert_non_null(find(&bots[0].wire, "* FINISHED"));
}

TEST(one_who_hangs_costs_the_tournament_one_grace_time) {
    open_with("3 pause=0", 8);
    bots[3].manner = HANGS;
    start();
    play_for(125);
    assert_true(bots[0].has_finished);
    assert_standing(&bots[3], "rank=8 points=0 losses=14");
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds WHERE reason = 'time'"), 2);
}

TEST(one_who_plays_elsewhere_is_absent_until_that_round_ends) {
    open_with("3 pause=0", 2);
    ask(&bots[0].wire, "NEW 4 vs=self", "OK NEW");
    start();
    assert_standing(&bots[0], "state=away");
    ask(&bots[0].wire, "RESIGN", "OK RESIGN");
    play_for(1);
    assert_true(bots[0].has_finished);
}

TEST(withdrawing_and_being_forgotten_forfeit_what_is_left) {
    open_with("3 pause=9 rated=yes", 5);
    start();
    ask(&bots[0].wire, format("WITHDRAW %s", code), "OK WITHDRAW");
    ask(&bots[0].wire, format("ENTER %s", code), "ERR NOT_ALLOWED");
    assert_standing(&bots[0], "state=withdrawn losses=8");
    Bot *idle = &bots[1];
    ask(&idle->wire, format("WITHDRAW %s", code), "OK WITHDRAW");
    ask(&idle->wire, "FORGET", "OK FORGET");
    play_for(60);
    assert_contains(rows_of("STANDINGS"), "player=none name=Anonymous");
    assert_lacks(rows_of("PAIRINGS"), format("_player=%s ", idle->id));
    assert_contains(rows_of("PAIRINGS"), "phase=done");
}

TEST(an_arena_takes_late_entries_pairs_by_score_and_ends_on_time) {
    open_with("3 format=arena minutes=1 pause=5 rounds=1", 2);
    bots[0].manner = RESIGNS;
    start();
    play_for(12);
    // With nobody else there, the two meet again.
    assert_int_equal(query("games.db", "SELECT count(*) FROM pairings"), 3);
    add_bot("OK ENTER");
    play_for(4);
    assert_standing(&bots[1], "points=3 state=playing");
    assert_standing(&bots[0], "points=0 state=waiting");
    play_for(40);
    assert_false(bots[2].has_finished);
    play_for(10);
    assert_true(bots[2].has_finished);
    // Once there are three, nobody meets the same opponent twice running.
    assert_int_equal(query("games.db",
                           "SELECT count(*) FROM pairings a JOIN pairings b ON b.id = a.id + 1 "
                           "WHERE b.id % 32768 > 3 AND a.first + a.second = b.first + b.second"),
                     0);
}

TEST(rounds_that_never_began_are_scored_but_not_rated) {
    open_with("3 pause=0 rounds=100 rated=yes", 2);
    bots[0].manner = bots[1].manner = HANGS;
    start();
    ask(&bots[0].wire, format("WITHDRAW %s", code), "OK WITHDRAW");
    assert_standing(&bots[1], "points=100");
    assert_int_equal(query("games.db", "SELECT count(*) FROM rounds WHERE rated"), 1);
    assert_int_equal(query("games.db", "SELECT max(rounds) FROM ratings"), 1);
}

TEST(a_flood_of_forfeits_cuts_nobody_off) {
    open_with("3 pause=3600 rounds=100", MAX_BOTS - 1);
    start();
    bots[0].wire.is_deaf = true;
    send_text(&bots[0].wire, format("WITHDRAW %s\n", code));
    for (int i = 0; i < 200; i++)
        pass(1);
    assert_standing(&bots[0], "losses=12700");
    bots[0].wire.is_deaf = false;
    send_text(&bots[0].wire, "PING\n");
    pass(0);
    assert_non_null(find(&bots[0].wire, "* RESULT"));
    assert_non_null(find(&bots[0].wire, "OK PING"));
}

// Plays long-named rounds until the wire's address has used up its share of the disk.
static void use_up_share(int address) {
    wire_drop(&bob);
    bob.address = address;
    assert_true(rig_connect(&rig, &bob));
    send_text(&bob, format("HELLO 1\nNAME %s\nNEW 3 vs=self\n", repeat("🙂", 32)));
    while (!strstr(buffer_text(&rig.log), "address_slowed")) {
        send_text(&bob, repeat("RESIGN\nAGAIN\n", 100));
        pass(0);
    }
}

TEST(no_round_waits_for_an_entrants_share_of_the_disk) {
    open_with("3 pause=0", 2);
    wire_drop(&bots[0].wire);
    bots[0].wire.address = 1;
    assert_true(rig_connect(&rig, &bots[0].wire));
    send_text(&bots[0].wire, format("LOGIN %s\nENTER %s\n", bots[0].key, code));
    use_up_share(1);
    start();
    assert_true(bots[0].has_finished);
}

TEST(the_organisers_address_still_pays_after_a_restart) {
    open_with("3", 0);
    wire_drop(&ann);
    ann.address = 1;
    assert_true(rig_connect(&rig, &ann));
    ask(&ann, "REGISTER", "OK REGISTER");
    code = field_of(ask(&ann, "TOURNAMENT 3 rounds=100", "OK TOURNAMENT"), "tournament");
    while (bot_count < 100)
        add_bot("OK ENTER");
    ask(&ann, format("BEGIN %s", code), "OK BEGIN");
    rig_stop(&rig);
    boot();
    pass(0);
    pass(DEFAULT_GRACE_S * 1000L);
    for (int i = 0; i < 1000; i++)
        pass(1);
    // All are absent, so with no limit every one of the 4,950 pairings would be forfeited by now.
    assert_in_range(query("games.db", "SELECT count(*) FROM pairings"), 100, 1000);
}

TEST(each_opening_is_played_from_both_sides_and_is_not_lost) {
    open_with("3 pause=0 rounds=4 opening=3", 4);
    for (int i = 0; i < 4; i++)
        bots[i].manner = RESIGNS;
    start();
    play_for(1);
    assert_int_equal(query("games.db",
                           "SELECT count(*) FROM rounds a JOIN rounds b USING (code, moves) WHERE "
                           "a.round % 2 AND b.round = a.round + 1 AND a.opening = 3"),
                     12);
    assert_true(query("games.db", "SELECT count(DISTINCT moves) FROM rounds") > 6);
    for (int id = 1; id <= 24; id++) {
        Naive board = naive_empty(3, 3);
        for (int at = 1; at < 12; at += 4)
            board = naive_after(
                board,
                (int)query("games.db", format("SELECT substr(moves, %d, 1) * 3 + substr(moves, %d, "
                                              "1) FROM rounds WHERE id = %d",
                                              at, at + 2, id)));
        assert_int_equal(naive_minimax(&board), 0);
    }
}

TEST(the_limits_hold_and_an_unused_tournament_ends) {
    open_with("3", MAX_BOTS - 1);
    add_bot("ERR BUSY");
    for (int i = 1; i < 10; i++)
        ask(&ann, "TOURNAMENT 3 listed=no", "OK TOURNAMENT");
    ask(&ann, "TOURNAMENT 3", "ERR BUSY");
    ask(&ann, "TOURNAMENTS", "OK TOURNAMENTS count=10");
    ask(&bob, "TOURNAMENTS", "OK TOURNAMENTS count=1");
    pass(INT64_C(29) * 86400000);
    assert_null(find(&bots[0].wire, "* BYE"));
    pass(86400000);
    assert_non_null(find(&bots[0].wire, "* FINISHED"));
}

TEST(all_who_are_level_share_a_rank) {
    open_with("3 pause=0", 3);
    ask(&ann, format("BEGIN %s", code), "OK BEGIN");
    play();
    send_text(&ann, format("STANDINGS %s\n", code));
    pass(0);
    for (int i = 0; i < 3; i++)
        assert_line(find(&ann, "* STANDING"), "* STANDING rank=1 points=2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(marks_are_balanced_and_the_tiebreak_is_sonneborn_berger),
        CASE(pairings_run_side_by_side_after_the_pause),
        CASE(nobody_waits_for_one_who_is_away_and_they_may_come_back),
        CASE(after_the_grace_time_the_absent_forfeit_and_two_of_them_both_lose),
        CASE(one_who_hangs_costs_the_tournament_one_grace_time),
        CASE(one_who_plays_elsewhere_is_absent_until_that_round_ends),
        CASE(withdrawing_and_being_forgotten_forfeit_what_is_left),
        CASE(an_arena_takes_late_entries_pairs_by_score_and_ends_on_time),
        CASE(each_opening_is_played_from_both_sides_and_is_not_lost),
        CASE(the_limits_hold_and_an_unused_tournament_ends),
        CASE(all_who_are_level_share_a_rank),
        CASE(rounds_that_never_began_are_scored_but_not_rated),
        CASE(a_flood_of_forfeits_cuts_nobody_off),
        CASE(no_round_waits_for_an_entrants_share_of_the_disk),
        CASE(the_organisers_address_still_pays_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
