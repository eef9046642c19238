#include "client/model/game_choice.h"

#include <string.h>

#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/util/util.h"
#include "common/wire/names.h"

void game_choice_set_code(GameChoice *choice, const char *text) {
    char pasted[MAX_COMMAND_BYTES];
    text_copy(pasted, sizeof pasted, text);
    text_copy(choice->key, sizeof choice->key, scan_pasted_code(text_trim(pasted)));
}

bool game_choice_set_size(GameChoice *choice, const char *text, Problem *problem) {
    Settings *settings = &choice->settings;
    int n = 0;
    if (settings_read_size(text, &n, problem) != SIZE_OK) return false;
    if (n < settings->k)
        return FAIL(problem, "%d in a row needs a size of %d or more.", settings->k, settings->k);
    settings->n = n;
    return true;
}

bool game_choice_set_name(char name[MAX_NAME_BYTES + 1], const char *text, Problem *problem) {
    if (!name_is_valid(text, problem)) return false;
    text_copy(name, MAX_NAME_BYTES + 1, text);
    return true;
}

// A k of 0 follows the size.
static const struct {
    int n;
    int k;
} presets[] = {{3, 0}, {5, 4}, {7, 5}, {9, 5}};

void game_choice_next_preset(Settings *settings, int step) {
    const int count = (int)COUNT_OF(presets);
    int index = step > 0 ? 0 : count - 1;
    while (index >= 0 && index < count && (presets[index].n - settings->n) * step <= 0)
        index += step;
    index = (index + count) % count;
    settings->n = presets[index].n;
    settings->k = presets[index].k;
}

bool game_choice_is_preset(const Settings *settings) {
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        if (presets[i].n == settings->n && presets[i].k == settings->k % settings->n) return true;
    return false;
}
