// Command lines. One table gives a program its parser and its --help, from which
// packaging/completions.awk makes its shell completions.
#pragma once

#include "common/util/problem.h"

enum { EXIT_USAGE = 2, MAX_FLAGS = 64 };

typedef struct {
    const char *name;
    const char *argument; // NULL for none; in square brackets if optional; "a|b" for a choice
    const char *help;
    const char *heading; // starts a group in --help
    bool is_basic;       // a newcomer needs it, so --help shows it before all others
    // Where its value goes. With none of these, it goes to the CommandLine's `take`.
    struct {
        int *value;
        int least;
        int most;
    } number;
    const char **text; // which may not be empty
    void *choice;      // an enum, which gets the value's index among the argument's words
    bool *on;
    bool *off;
} Flag;

typedef struct {
    const char *program;
    const char *usage;
    const char *summary;
    const Flag *flags; // ends with one that has no name
    // Gets a flag's name, or "" for an operand. `value` is NULL if there is none.
    bool (*take)(const char *flag, char *value, Problem *problem);
    bool (*finish)(Problem *problem); // checks the flags against each other
} CommandLine;

// Returns only if the program should run: it exits after --help, --version or wrong usage.
void flags_parse(const CommandLine *line, int argc, char **argv);
bool flag_is_given(const char *name);
// Whether the word before the present one was that flag, with no value.
bool flag_was_just_given(const char *name);

static inline bool flag_is(const char *flag, const char *name) {
    return strcmp(flag, name) == 0;
}
