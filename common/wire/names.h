// What a player may be called.
#pragma once

#include "common/util/problem.h"

// Checks a trimmed name.
bool name_is_valid(const char *text, Problem *problem);
