#include "common/rules/settings.h"

#include "common/rules/words.h"
#include "common/util/scan.h"

static bool clock_is_valid(TimeControl clock) {
    return clock.base_s >= 1 && clock.base_s <= MAX_CLOCK_S && clock.increment_s >= 0 &&
           clock.increment_s <= MAX_CLOCK_S;
}

bool settings_read_clock(const char *text, TimeControl *clock, Problem *problem) {
    *clock = (TimeControl){0};
    bool is_readable = scan_integer(&text, &clock->base_s);
    if (is_readable && scan_literal(&text, "+"))
        is_readable = scan_integer(&text, &clock->increment_s);
    if (is_readable && scan_is_at_end(text) && clock_is_valid(*clock)) return true;
    return FAIL(problem, "A clock is S or S+I, as in 60+2: S seconds a round (1 to 86400), "
                         "plus I seconds a move (0 to 86400).");
}

bool settings_read_opponent(const char *text, Opponent *opponent, Problem *problem) {
    const int found = word_find(opponent_words, text);
    if (found == NO_WORD) return FAIL(problem, "The opponent is anyone, friend, self or computer.");
    *opponent = (Opponent)found;
    return true;
}

bool settings_read_first(const char *text, First *first, Problem *problem) {
    const int found = word_find(first_words, text);
    if (found == NO_WORD) return FAIL(problem, "Who goes first is me, them or random.");
    *first = (First)found;
    return true;
}

bool settings_read_level(const char *text, Level *level, Problem *problem) {
    const int found = word_find(level_words, text);
    int number = 0;
    if (found == NO_WORD && !scan_whole_integer(text, 1, LEVEL_COUNT, &number))
        return FAIL(problem,
                    "The computer's level is from 1 to 8, or easy (1), medium (4) or best (8).");
    *level = (Level)(found == NO_WORD ? LEVEL_COUNT - number : found);
    return true;
}

bool settings_read_seed(const char *text, Settings *settings, Problem *problem) {
    text += scan_blanks(text);
    const size_t digits = strspn(text, "0123456789");
    const unsigned long long seed = strtoull(text, NULL, 10);
    if (digits == 0 || !scan_is_at_end(text + digits) || seed > UINT32_MAX)
        return FAIL(problem, "A seed is a whole number from 0 to 4294967295.");
    settings->has_seed = true;
    settings->seed = (uint32_t)seed;
    return true;
}

bool settings_are_valid(const Settings *settings) {
    const TimeControl clock = settings->clock;
    return rules_are_valid(settings->rules) && settings->opponent <= VS_COMPUTER &&
           settings->first <= FIRST_THEM && settings->level <= LEVEL_EASY &&
           (clock_is_valid(clock) || (clock.base_s == 0 && clock.increment_s == 0));
}

bool settings_read_player(const char *text, uint32_t *id) {
    int number = 0;
    text += strspn(text, "#(");
    scan_literal(&text, "p");
    const bool is_read = scan_integer(&text, &number) && number > 0;
    scan_literal(&text, ")");
    *id = (uint32_t)number;
    return is_read && scan_is_at_end(text);
}
