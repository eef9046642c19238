// `* CHANGED` comes after each change of a topic, not too often, and not otherwise.
#include "tests/support/scene.h"

static int hints(Wire *wire, const char *topic) {
    int count = 0;
    pass(250);
    for (const char *line = NULL; (line = find(wire, "* CHANGED"));)
        count += strcmp(field_of(line, "topic"), topic) == 0;
    return count;
}

TEST(a_busy_lobby_is_announced_four_times_a_second_and_a_quiet_one_never) {
    begin(NULL);
    ask(&cy, "SUBSCRIBE lobby", "OK SUBSCRIBE");
    pair("3");
    ask(&ann, "MOVE 1,1", "OK MOVE");
    assert_int_equal(hints(&cy, "lobby"), 0);
    ask(&ann, "LEAVE", "OK LEAVE");
    for (int ms = 0; ms < 1000; ms += 10) {
        ask(&ann, "NEW 4", "OK NEW");
        pass(10);
    }
    assert_in_range(hints(&cy, "lobby"), 4, 6);
    assert_int_equal(hints(&cy, "lobby"), 0);
    ask(&cy, "SUBSCRIBE", "OK SUBSCRIBE");
    ask(&ann, "LEAVE", "OK LEAVE");
    assert_int_equal(hints(&cy, "lobby"), 0);
}

TEST(me_follows_the_login_until_the_key_is_replaced) {
    begin(NULL);
    ask(&cy, "SUBSCRIBE me", "OK SUBSCRIBE");
    ask(&cy, format("LOGIN %s", field_of(ask(&ann, "REGISTER", "OK REGISTER"), "key")), "OK LOGIN");
    hints(&cy, "me");
    pair("3");
    assert_true(hints(&cy, "me") > 0);
    ask(&ann, "REKEY", "OK REKEY");
    assert_int_equal(hints(&cy, "me"), 1);
    ask(&ann, "MOVE 1,1", "OK MOVE");
    assert_int_equal(hints(&cy, "me"), 0);
}

TEST(a_tournament_is_a_topic_also_once_it_is_over) {
    begin(NULL);
    ask(&ann, "REGISTER", "OK REGISTER");
    const char *code = field_of(ask(&ann, "TOURNAMENT 3", "OK TOURNAMENT"), "tournament");
    ask(&cy, format("SUBSCRIBE %s", code), "OK SUBSCRIBE");
    ask(&cy, "SUBSCRIBE lobby K7QM3X", "ERR NO_SUCH_TOURNAMENT");
    ask(&cy, "SUBSCRIBE everything", "ERR BAD_ARGUMENT");
    ask(&ann, format("ENTER %s", code), "OK ENTER");
    assert_int_equal(hints(&cy, code), 1);
    ask(&ann, format("CANCEL %s", code), "OK CANCEL");
    assert_int_equal(hints(&cy, code), 1);
    ask(&cy, format("SUBSCRIBE %s", code), "OK SUBSCRIBE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_busy_lobby_is_announced_four_times_a_second_and_a_quiet_one_never),
        CASE(me_follows_the_login_until_the_key_is_replaced),
        CASE(a_tournament_is_a_topic_also_once_it_is_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
