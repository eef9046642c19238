// Simulated annealing over sets of pairs.
//
// The problem. A pair blocks the needs that include it, and harms those that cross it, which other
// pairs may then block in turn. Choosing the best pair first misses most of the sets that work.
//
// The guarantee. None is needed: the cost here only steers, and paired_defence.h judges the result.
//
// The way. Each step pairs two cells of one need, leaving their former mates single, or parts them
// if they are a pair. A step that raises the cost, which is about the potential of the needs left
// unblocked, is less likely to be kept the more it does so. Proofs spend most of their time here,
// so each need's counters are stored bit by bit across words, and one operation updates 64 needs.
#include "common/engine/prove/defence/needs.h"

#include "common/util/random.h"

enum {
    WORDS = (MAX_LINES + 63) / 64,
    SINGLE = MAX_CELLS,   // the mate of an unpaired cell: a dummy in no need, to save branches
    LARGEST = 6,          // only this many cells of a larger need are looked at
    WHOLE_COST = 1 << 6,  // the cost that stands for a potential of 1
    HOPELESS_COST = 64,   // of a need that lacks one cell or none
    COST_PER_HALVING = 6, // a step that adds half this much cost is kept half as often
};

// The counters of 64 needs. Bit i of each word belongs to need i, and the words of an array are
// binary digits, lowest first.
typedef struct {
    uint64_t lacking[3]; // its cells that are in no pair
    uint64_t blocks[2];  // the pairs that it includes
} Counters;

typedef struct {
    int need_count;
    int word_count;
    uint8_t cells[MAX_LINES][LARGEST];
    uint8_t sizes[MAX_LINES];
    uint64_t needs_with[MAX_CELLS + 1][WORDS];
    uint8_t mates[MAX_CELLS + 1];
    Counters counters[WORDS];
} Annealer;

// Adds 1 or -1 to the counters of some needs.
ALWAYS_INLINE void add_to_digits(uint64_t digits[], int count, uint64_t needs, int change) {
#pragma GCC unroll 3
    for (int i = 0; i < count; i++) {
        const uint64_t carry = needs & (change > 0 ? digits[i] : ~digits[i]);
        digits[i] ^= needs;
        needs = carry;
    }
}

ALWAYS_INLINE uint64_t unblocked(const Counters *counters) {
    return ~(counters->blocks[0] | counters->blocks[1]);
}

// Counts the ones in each byte. The builtin would be a function call on plain x86-64.
ALWAYS_INLINE uint64_t ones_by_byte(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    return (word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
}

ALWAYS_INLINE int sum_of_bytes(uint64_t word) {
    word = (word & UINT64_C(0x00ff00ff00ff00ff)) + (word >> 8 & UINT64_C(0x00ff00ff00ff00ff));
    return (int)(word * UINT64_C(0x0001000100010001) >> 48);
}

ALWAYS_INLINE int cost_of(const Counters *counters) {
    const uint64_t odd = counters->lacking[0];
    const uint64_t two = counters->lacking[1];
    const uint64_t below_four = unblocked(counters) & ~counters->lacking[2];
    const uint64_t from_four = unblocked(counters) & counters->lacking[2];
    return sum_of_bytes(ones_by_byte(from_four & two) + 2 * ones_by_byte(from_four & odd) +
                        4 * ones_by_byte(from_four & ~odd & ~two) +
                        8 * ones_by_byte(below_four & two & odd) +
                        20 * ones_by_byte(below_four & two & ~odd)) +
           HOPELESS_COST * sum_of_bytes(ones_by_byte(below_four & ~two));
}

// If a and b are already a pair, it is subtracted twice and added once, which parts them.
ALWAYS_INLINE Counters after_step(const Annealer *annealer, int word, int a, int b) {
    Counters counters = annealer->counters[word];
    const int cells[] = {a, b};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        const int mate = annealer->mates[cells[i]];
        const uint64_t with_cell = annealer->needs_with[cells[i]][word];
        const uint64_t with_mate = annealer->needs_with[mate][word];
        add_to_digits(counters.lacking, 3, with_mate, +1);
        add_to_digits(counters.lacking, 3, with_cell & -(uint64_t)(mate == SINGLE), -1);
        add_to_digits(counters.blocks, 2, with_cell & with_mate, -1);
    }
    add_to_digits(counters.blocks, 2, annealer->needs_with[a][word] & annealer->needs_with[b][word],
                  +1);
    return counters;
}

// Takes the step, unless the cost would then be above the limit. Returns that cost either way.
ALWAYS_INLINE int try_step(Annealer *annealer, int word_count, int a, int b, int limit) {
    Counters after[WORDS];
    uint8_t *mates = annealer->mates;
    int cost = 0;
    for (int word = 0; word < word_count; word++) {
        after[word] = after_step(annealer, word, a, b);
        cost += cost_of(&after[word]);
    }
    if (cost > limit) return cost;
    for (int word = 0; word < word_count; word++)
        annealer->counters[word] = after[word];
    const bool were_paired = mates[a] == b;
    mates[mates[a]] = SINGLE;
    mates[mates[b]] = SINGLE;
    mates[a] = (uint8_t)(were_paired ? SINGLE : b);
    mates[b] = (uint8_t)(were_paired ? SINGLE : a);
    return cost;
}

static void add_needs(Annealer *annealer, const Needs *needs) {
    annealer->need_count = needs->count;
    annealer->word_count = (needs->count + 63) / 64;
    memset(annealer->needs_with, 0, sizeof annealer->needs_with);
    memset(annealer->mates, SINGLE, sizeof annealer->mates);
    for (int word = 0; word < WORDS; word++) // unused bits count as blocked needs
        annealer->counters[word] = (Counters){.blocks = {UINT64_MAX}};
    for (int i = 0; i < needs->count; i++) {
        const uint64_t bit = UINT64_C(1) << i % 64;
        Counters *counters = &annealer->counters[i / 64];
        Bits cells = needs->cells[i];
        int size = 0;
        for (int cell = 0; size < LARGEST && bits_take(&cells, &cell);) {
            annealer->cells[i][size++] = (uint8_t)cell;
            annealer->needs_with[cell][i / 64] |= bit;
        }
        annealer->sizes[i] = (uint8_t)size;
        counters->blocks[0] ^= bit;
        for (int digit = 0; digit < 3; digit++)
            counters->lacking[digit] |= size >> digit & 1 ? bit : 0;
    }
}

// Applies the pairs that still block a need, and returns the resulting cost.
static int add_pairs(Annealer *annealer, const Pairs *pairs) {
    int cost = 0;
    for (int word = 0; word < annealer->word_count; word++)
        cost += cost_of(&annealer->counters[word]);
    for (int i = 0; i < pairs->count; i++) {
        const int a = pairs->cells[i][0];
        const int b = pairs->cells[i][1];
        uint64_t blocked = 0;
        for (int word = 0; word < annealer->word_count; word++)
            blocked |= annealer->needs_with[a][word] & annealer->needs_with[b][word];
        if (blocked) cost = try_step(annealer, annealer->word_count, a, b, INT32_MAX);
    }
    return cost;
}

// Uses up 12 bits of a random word, and returns a number from 0 to sides - 1.
ALWAYS_INLINE int take_random(uint64_t *random_bits, int sides) {
    const int number = (int)(*random_bits & 0xfff) * sides >> 12;
    *random_bits >>= 12;
    return number;
}

// Picks a random need. Two times in three, it moves on from there to the next unblocked one.
ALWAYS_INLINE int choose_need(const Annealer *annealer, uint64_t *random_bits) {
    const unsigned need = (unsigned)take_random(random_bits, annealer->need_count);
    const uint64_t wanted = unblocked(&annealer->counters[need / 64]) >> need % 64;
    const int skip = __builtin_ctzll(wanted | (wanted == 0));
    return (int)need + (skip & -(take_random(random_bits, 3) > 0));
}

// Tries one random step, and returns the cost afterwards.
ALWAYS_INLINE int random_step(Annealer *annealer, int word_count, int cost, uint64_t random_bits) {
    const int need = choose_need(annealer, &random_bits);
    const int size = annealer->sizes[need];
    const int first = take_random(&random_bits, size);
    const int other = take_random(&random_bits, size - 1);
    const int limit = cost + COST_PER_HALVING * __builtin_ctzll(random_bits | 1 << 16) / 2;
    const int new_cost = try_step(annealer, word_count, annealer->cells[need][first],
                                  annealer->cells[need][other + (other >= first)], limit);
    return new_cost <= limit ? new_cost : cost;
}

static void list_pairs(const uint8_t mates[MAX_CELLS], Pairs *pairs) {
    pairs->count = 0;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        if (mates[cell] > cell && mates[cell] != SINGLE) pairs_add(pairs, cell, mates[cell]);
}

int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed) {
    Annealer annealer;
    uint8_t best_mates[MAX_CELLS] = {0};
    add_needs(&annealer, needs);
    int cost = add_pairs(&annealer, pairs);
    int best_cost = INT32_MAX;
    for (int step = 0; step <= steps; step++) {
        if (cost < best_cost) {
            best_cost = cost;
            memcpy(best_mates, annealer.mates, sizeof best_mates);
            if (cost < WHOLE_COST) list_pairs(best_mates, pairs);
            if (cost < WHOLE_COST && paired_defence_holds(needs, pairs)) return 0;
        }
        // Passing a constant 1 lets the compiler drop the loops in the usual case.
        cost = annealer.word_count == 1
                   ? random_step(&annealer, 1, cost, random_next(&seed))
                   : random_step(&annealer, annealer.word_count, cost, random_next(&seed));
    }
    list_pairs(best_mates, pairs);
    return paired_defence_holds(needs, pairs) ? 0 : best_cost * (WHOLE / WHOLE_COST);
}
