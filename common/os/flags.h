// Command lines. One table gives a program its parser and its --help, from which
// packaging/completions.awk makes its shell completions.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/util/problem.h"

enum { EXIT_USAGE = 2, MAX_FLAGS = 64, FLAG_OPERAND = -1 };

typedef struct {
    const char *name;
    const char *argument; // NULL for none; in square brackets if optional; "a|b" for a choice
    const char *help;
    const char *heading; // starts a group in --help
} Flag;

typedef struct {
    const char *program;
    const char *usage;
    const char *summary;
    const Flag *flags;
    size_t flag_count;
    // Gets a flag's index in the table, or FLAG_OPERAND. `value` is NULL if there is none.
    bool (*take)(void *options, int flag, char *value, Problem *problem);
    // Checks the flags against each other.
    bool (*finish)(void *options, Problem *problem);
    // The indexes of the flags that a newcomer needs, which --help shows before all others.
    const int *first_flags;
    size_t first_count;
} CommandLine;

// Returns only if the program should run: it exits after --help, --version or wrong usage.
void flags_parse(const CommandLine *line, int argc, char **argv, void *options);

bool flag_integer(const char *value, int least, int most, int *result, Problem *problem);
