#include "common/util/problem.h"

#include "common/util/text.h"

void problem_describe(Problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    // Sentences quote what was typed, and may have been cut in mid-character.
    text_make_safe(problem->text);
}
