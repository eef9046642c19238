// Which game is played. A Rules is a small value that is passed whole: in a game's settings, a
// board, a rating, a stored round and a question to the engine. It is read, described and compared
// here, and nowhere else. board.h applies it to marks. docs/architecture.md tells of variants.
#pragma once

#include "common/rules/limits.h"
#include "common/util/problem.h"
#include "common/util/text.h"

// These values are stored in the database, so they must not be renumbered.
typedef enum ONE_BYTE { VARIANT_STANDARD, VARIANT_ULTIMATE, VARIANT_COUNT } Variant;

extern const char *const variant_words[];

typedef struct {
    uint8_t n; // the board has n rows and n columns
    uint8_t k; // this many marks in a row make a line
    Variant variant;
} Rules;

// The standard game, in which a line must cross the whole board.
static inline Rules rules_for_size(int n) {
    return (Rules){.n = (uint8_t)n, .k = (uint8_t)n};
}

// What differs between variants. board.c and engine.c each have a table of the functions that do.
typedef struct {
    Rules board;        // if n is 0, the players choose n and k. Otherwise a word names the game
    int block_size;     // the side of the small boards that it is drawn with; 0 for none
    bool is_k_in_a_row; // any free cell may be played, and any line wins, as in proofs and Gomocup
    const char *title;
    const char *goal;
    const char *explanation; // the rules in a few sentences; NULL if the goal says it all
} VariantRow;

extern const VariantRow variants[VARIANT_COUNT];

static inline const VariantRow *variant_of(Rules rules) {
    return &variants[rules.variant];
}

static inline bool rules_have_chosen_size(Rules rules) {
    return variant_of(rules)->board.n == 0;
}

// The protocol and the exports leave the rules out for the standard game.
static inline bool rules_are_standard(Rules rules) {
    return rules.variant == VARIANT_STANDARD;
}

static inline int rules_cell_count(Rules rules) {
    return rules.n * rules.n;
}

// A number that differs for any two valid Rules. It is stored, as part of a rating's id.
enum { RULES_KEY_BITS = 24 };

static inline uint32_t rules_key(Rules rules) {
    return (uint32_t)rules.variant << 16 | (uint32_t)rules.n << 8 | (uint32_t)rules.k;
}

static inline bool rules_equal(Rules a, Rules b) {
    return rules_key(a) == rules_key(b);
}

// An upper bound on the number of valid Rules.
enum { MAX_RULES = VARIANT_COUNT * (MAX_SIZE - MIN_K + 1) * (MAX_SIZE - MIN_K + 2) / 2 };

// For rules that come from a file or a server, rather than from the readers below.
bool rules_are_valid(Rules rules);

typedef enum { SIZE_OK, SIZE_UNREADABLE, SIZE_REFUSED } SizeCheck;

// Each of these reads one part, as a person types it. A size is "4" or "4x4".
SizeCheck rules_read_size(const char *text, uint8_t *n, Problem *problem);
bool rules_read_k(const char *text, int n, uint8_t *k, Problem *problem);
bool rules_choose_k(const char *text, Rules *rules, Problem *problem); // once the size is known
bool rules_read_variant(const char *text, Variant *variant, Problem *problem);

// Reads a size, or a variant's word. For a size, it sets only `n`.
SizeCheck rules_read_board(const char *text, Rules *rules, Problem *problem);
// Checks the parts that flags have set against each other, and fills in those of a variant.
bool rules_settle_flags(Rules *rules, Problem *problem);

// "4x4, 3 in a row"
void rules_describe(Buffer *out, Rules rules);
// "3 in a row wins."
void rules_describe_goal(Buffer *out, Rules rules);
