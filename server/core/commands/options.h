// Reading the key=value options of a command.
#pragma once

#include "common/rules/words.h"
#include "common/wire/fields.h"

// The option's index among the words, which it marks as given; or NO_WORD, with the problem.
int option_find(const char *const words[], bool is_given[], Field field, const char *verb,
                Problem *problem);
bool option_read_yes_or_no(Field field, bool *is_yes, Problem *problem);
