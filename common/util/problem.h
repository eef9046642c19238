// Why something was refused, as a sentence for a person.
#pragma once

#include "common/util/util.h"

typedef struct {
    char text[512];
} Problem;

void problem_describe(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

// Describes the problem and is false, so that a check can end in `return FAIL(problem, ...)`.
#define FAIL(problem, ...) (problem_describe(problem, __VA_ARGS__), false)
