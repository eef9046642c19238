#include "client/model/game_choice.h"

#include "common/util/scan.h"
#include "common/wire/names.h"

void game_choice_set_code(GameChoice *choice, const char *text) {
    char pasted[MAX_COMMAND_BYTES];
    text_copy(pasted, sizeof pasted, text);
    text_copy(choice->key, sizeof choice->key, scan_pasted_code(text_trim(pasted)));
}

ChoiceKind game_choice_kind_of_link(const char *text) {
    if (strstr(text, "#/watch/")) return CHOICE_WATCH;
    if (strstr(text, "#/replay/") || strstr(text, "#/review/")) return CHOICE_REPLAY;
    return strstr(text, "#/tournament/") ? CHOICE_ENTER : CHOICE_JOIN;
}

bool game_choice_set_size(GameChoice *choice, const char *text, Problem *problem) {
    Rules rules = choice->settings.rules;
    if (rules_read_board(text, &rules, problem) != SIZE_OK) return false;
    if (rules.n < rules.k)
        return FAIL(problem, "%d in a row needs a size of %d or more.", rules.k, rules.k);
    choice->settings.rules = rules;
    return true;
}

bool game_choice_set_name(char name[MAX_NAME_BYTES + 1], const char *text, Problem *problem) {
    if (!name_is_valid(text, problem)) return false;
    text_copy(name, MAX_NAME_BYTES + 1, text);
    return true;
}

// A k of 0 follows the size.
static const Rules presets[] = {
    {.n = 3}, {.n = 5, .k = 4}, {.n = 7, .k = 5}, {.n = 9, .k = 5}, {9, 3, VARIANT_ULTIMATE}};

// The variants come after all sizes.
static int order_of(Rules rules) {
    return rules.n + (int)rules.variant;
}

bool game_choice_next_preset(Settings *settings, int step) {
    const int count = (int)COUNT_OF(presets);
    int index = step > 0 ? 0 : count - 1;
    while (index >= 0 && index < count &&
           (order_of(presets[index]) - order_of(settings->rules)) * step <= 0)
        index += step;
    settings->rules = presets[(index + count) % count];
    return index >= 0 && index < count;
}

bool game_choice_is_preset(const Settings *settings) {
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        if (rules_equal(game_choice_rules(&(Settings){.rules = presets[i]}),
                        game_choice_rules(settings)))
            return true;
    return false;
}
