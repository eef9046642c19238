#include "common/rules/rules.h"

#include "common/rules/words.h"
#include "common/util/scan.h"

const char *const variant_words[] = {"standard", "ultimate", NULL};

const VariantRow variants[VARIANT_COUNT] = {
    [VARIANT_STANDARD] = {.is_k_in_a_row = true},
    [VARIANT_ULTIMATE] =
        {.board = {9, 3, VARIANT_ULTIMATE},
         .block_size = 3,
         .title = "Ultimate",
         .goal = "Three small boards in a row win.",
         .explanation =
             "Three in a row wins a small board, and three small boards in a row win the round "
             "(failing that, most boards win). Where you play in a small board sends your "
             "opponent to the small board in the same place. If that one is won or full, they may "
             "play in any open one."},
};

bool rules_are_valid(Rules rules) {
    return rules.k >= MIN_K && rules.k <= rules.n && rules.n <= MAX_SIZE &&
           rules.variant < VARIANT_COUNT &&
           (rules_have_chosen_size(rules) || rules_equal(rules, variant_of(rules)->board));
}

static_assert(MIN_SIZE == 3 && MAX_SIZE == 9, "messages here, and in the help, name these sizes");

static bool scan_size(const char *text, int *n) {
    int columns = 0;
    if (!scan_integer(&text, n)) return false;
    const bool has_columns = scan_literal(&text, "x") || scan_literal(&text, "×");
    if (has_columns && !(scan_integer(&text, &columns) && columns == *n)) return false;
    return scan_is_at_end(text);
}

SizeCheck rules_read_size(const char *text, uint8_t *n, Problem *problem) {
    int size = 0;
    if (!scan_size(text, &size)) {
        problem_describe(problem, "The board size is one whole number, from 3 to 9.");
        return SIZE_UNREADABLE;
    }
    if (size >= MIN_SIZE && size <= MAX_SIZE) {
        *n = (uint8_t)size;
        return SIZE_OK;
    }
    const char *reason = size < 0    ? "A size cannot be negative"
                         : size < 2  ? "A board of size 0 or 1 is trivial"
                         : size == 2 ? "On a board of size 2 the first player always wins"
                                     : "That board is too large";
    problem_describe(problem, "%s. Choose a size from 3 to 9.", reason);
    return SIZE_REFUSED;
}

bool rules_read_k(const char *text, int n, uint8_t *k, Problem *problem) {
    int read = 0;
    if (scan_whole_integer(text, MIN_K, n, &read)) {
        *k = (uint8_t)read;
        return true;
    }
    if (n == MIN_K)
        return FAIL(problem, "k, the marks in a row to win, can only be 3 on a 3x3 board.");
    return FAIL(problem, "k, the marks in a row to win, is a number from 3 to %d.", n);
}

bool rules_choose_k(const char *text, Rules *rules, Problem *problem) {
    if (rules_have_chosen_size(*rules)) return rules_read_k(text, rules->n, &rules->k, problem);
    return scan_whole_integer(text, rules->k, rules->k, &(int){0}) ||
           FAIL(problem, "%s takes no k=.", variant_of(*rules)->title);
}

bool rules_read_variant(const char *text, Variant *variant, Problem *problem) {
    const int found = word_find(variant_words, text);
    if (found == NO_WORD)
        return FAIL(problem, "The rules are standard or ultimate, not '%.32s'.", text);
    *variant = (Variant)found;
    return true;
}

SizeCheck rules_read_board(const char *text, Rules *rules, Problem *problem) {
    const int found = word_find(variant_words, text);
    if (found == NO_WORD || variants[found].board.n == 0)
        return rules_read_size(text, &rules->n, problem);
    *rules = variants[found].board;
    return SIZE_OK;
}

bool rules_settle_flags(Rules *rules, Problem *problem) {
    if (rules_have_chosen_size(*rules))
        return !rules->n || rules->k <= rules->n ||
               FAIL(problem, "--k %d needs a board of size %d or more.", rules->k, rules->k);
    const Rules own = variant_of(*rules)->board;
    if ((rules->n && rules->n != own.n) || (rules->k && rules->k != own.k))
        return FAIL(problem, "%s has its own board, so leave out --size and --k.",
                    variants[own.variant].title);
    *rules = own;
    return true;
}

void rules_describe(Buffer *out, Rules rules) {
    if (!variant_of(rules)->title)
        buffer_printf(out, "%dx%d, %d in a row", rules.n, rules.n, rules.k);
    else
        buffer_add_text(out, variants[rules.variant].title);
}

void rules_describe_goal(Buffer *out, Rules rules) {
    if (!variant_of(rules)->goal)
        buffer_printf(out, "%d in a row wins.", rules.k);
    else
        buffer_add_text(out, variants[rules.variant].goal);
}
