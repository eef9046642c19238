#include "client/model/game_choice.h"

#include <string.h>

#include "common/rules/names.h"
#include "common/util/text.h"

void game_choice_set_code(GameChoice *choice, const char *text) {
    const char *hash = strrchr(text, '#');
    text_copy(choice->key, sizeof choice->key, hash ? hash + 1 : text);
    text_copy(choice->key, sizeof choice->key, text_trim(choice->key));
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
