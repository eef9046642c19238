#include "server/core/commands/options.h"

#include <strings.h>

int option_find(const char *const words[], bool is_given[], Field field, const char *verb,
                Problem *problem) {
    const int option = field.value ? word_find(words, field.key) : NO_WORD;
    if (option == NO_WORD) {
        problem_describe(problem, "'%.32s' is not an option like %s or k=3. HELP %s lists them.",
                         field.key, strcmp(verb, "NEW") == 0 ? "vs=friend" : "rounds=2", verb);
    } else if (is_given[option]) {
        problem_describe(problem, "Give %s= only once.", words[option]);
    } else {
        is_given[option] = true;
        return option;
    }
    return NO_WORD;
}

bool option_read_yes_or_no(Field field, bool *is_yes, Problem *problem) {
    *is_yes = strcasecmp(field.value, "yes") == 0;
    return *is_yes || strcasecmp(field.value, "no") == 0 ||
           FAIL(problem, "Say %s=yes or %s=no.", field.key, field.key);
}
