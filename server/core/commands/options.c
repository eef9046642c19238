#include "server/core/commands/options.h"

#include "common/wire/fields.h"

static Option *find_option(Option *options, const char *key) {
    for (Option *option = options; option->key; option++)
        if (strcasecmp(option->key, key) == 0) return option;
    return NULL;
}

static bool read_page(const char *value, uint64_t *earlier) {
    char *end = NULL;
    *earlier = strtoull(value, &end, 10);
    return !*end && *earlier > 0 && *earlier <= INT64_MAX;
}

static bool read_value(const Option *option, char *value, Problem *problem) {
    void *target = option->target;
    switch (option->type) {
    case OPTION_NUMBER:
        return scan_whole_integer(value, option->least, option->most, target) ||
               FAIL(problem, "%s= is a number from %d to %d.", option->key, option->least,
                    option->most);
    case OPTION_PAGE:
        return read_page(value, target);
    case OPTION_YES_OR_NO:
        *(bool *)target = strcasecmp(value, "yes") == 0;
        return *(bool *)target || strcasecmp(value, "no") == 0 ||
               FAIL(problem, "Say %s=yes or %s=no.", option->key, option->key);
    case OPTION_WORD:
        *(int *)target = word_find(option->words, value);
        return *(int *)target >= option->least;
    case OPTION_TEXT:
        *(const char **)target = text_trim(value);
        return true;
    case OPTION_K:
        return rules_choose_k(value, target, problem);
    case OPTION_CLOCK:
        return settings_read_clock(value, target, problem);
    case OPTION_OPPONENT:
        return settings_read_opponent(value, target, problem);
    case OPTION_FIRST:
        return settings_read_first(value, target, problem);
    case OPTION_SEED:
        return settings_read_seed(value, target, problem);
    case OPTION_LEVEL:
        return settings_read_level(value, target, problem);
    }
    return false;
}

bool options_read(const Call *call, char *text, Option *options, const char *examples,
                  Problem *problem) {
    for (Field field; field_next(&text, &field);) {
        Option *option = field.value ? find_option(options, field.key) : NULL;
        if (!option && !examples) return FAIL(problem, "%s", options->advice);
        if (!option)
            return FAIL(problem, "'%.32s' is not an option like %s. HELP %s lists them.", field.key,
                        examples, call->command->verb);
        if (option->is_given) return FAIL(problem, "Give %s= only once.", option->key);
        option->is_given = true;
        if (read_value(option, field.value, problem)) continue;
        if (option->advice) problem_describe(problem, "%s", option->advice);
        return false;
    }
    return true;
}

bool call_needs_options(Call *call, char *text, Option *options, const char *examples) {
    Problem problem;
    return options_read(call, text, options, examples, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

bool option_is_given(Option *options, const char *key) {
    const Option *option = find_option(options, key);
    assert(option);
    return option->is_given;
}

bool call_needs_page(Call *call, char *text, uint64_t *earlier) {
    return call_needs_options(call, text, (Option[]){PAGE_OPTION(earlier), {0}}, NULL);
}

char *call_cut_options(Call *call) {
    char *const start = call->arguments;
    char *key = strchr(start, '=');
    if (!key) return start + strlen(start);
    while (key > start && scan_is_blank(key[-1]))
        key--;
    while (key > start && !scan_is_blank(key[-1]))
        key--;
    if (key == start)
        call->arguments += strlen(start);
    else
        key[-1] = '\0';
    call->arguments = text_trim(call->arguments);
    return key;
}
