// What a player may be called.
#pragma once

#include "common/util/problem.h"

// Checks a trimmed name.
bool name_is_valid(const char *text, Problem *problem);

// Cuts a name that is too long down to MAX_NAME_CHARS, in place. Returns whether it did.
bool name_shorten(char *text);
