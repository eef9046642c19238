#include "common/rules/rules.h"

#include "common/rules/words.h"
#include "common/util/scan.h"

const char *const variant_words[] = {"standard", NULL};

bool rules_are_valid(Rules rules) {
    return rules.k >= MIN_K && rules.k <= rules.n && rules.n <= MAX_SIZE &&
           rules.variant < VARIANT_COUNT;
}

static_assert(MIN_SIZE == 3 && MAX_SIZE == 9, "messages here, and in the help, name these sizes");

static bool scan_size(const char *text, int *n) {
    int columns = 0;
    if (!scan_integer(&text, n)) return false;
    const bool has_columns = scan_literal(&text, "x") || scan_literal(&text, "×");
    if (has_columns && !(scan_integer(&text, &columns) && columns == *n)) return false;
    return scan_is_at_end(text);
}

SizeCheck rules_read_size(const char *text, int *n, Problem *problem) {
    int size = 0;
    if (!scan_size(text, &size)) {
        problem_describe(problem, "The board size is one whole number, from 3 to 9.");
        return SIZE_UNREADABLE;
    }
    if (size >= MIN_SIZE && size <= MAX_SIZE) {
        *n = size;
        return SIZE_OK;
    }
    const char *reason = size < 0    ? "A size cannot be negative"
                         : size < 2  ? "A board of size 0 or 1 is trivial"
                         : size == 2 ? "On a board of size 2 the first player always wins"
                                     : "That board is too large";
    problem_describe(problem, "%s. Choose a size from 3 to 9.", reason);
    return SIZE_REFUSED;
}

bool rules_read_k(const char *text, int n, int *k, Problem *problem) {
    if (scan_whole_integer(text, MIN_K, n, k)) return true;
    if (n == MIN_K)
        return FAIL(problem, "k, the marks in a row to win, can only be 3 on a 3x3 board.");
    return FAIL(problem, "k, the marks in a row to win, is a number from 3 to %d.", n);
}

bool rules_read_variant(const char *text, Variant *variant, Problem *problem) {
    const int found = word_find(variant_words, text);
    if (found == NO_WORD) return FAIL(problem, "There are no rules called '%.32s'.", text);
    *variant = (Variant)found;
    return true;
}

void rules_describe(Buffer *out, Rules rules) {
    buffer_printf(out, "%dx%d, %d in a row", rules.n, rules.n, rules.k);
}

void rules_describe_goal(Buffer *out, Rules rules) {
    buffer_printf(out, "%d in a row wins.", rules.k);
}
