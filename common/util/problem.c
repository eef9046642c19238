#include "common/util/problem.h"

#include "common/util/text.h"

void problem_describe(Problem *problem, const char *format, ...) {
    ARRAY_FORMAT(problem->text, format);
    // Sentences quote what was typed, and may have been cut in mid-character.
    text_make_safe(problem->text);
}
