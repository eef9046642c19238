// A set of cells. 81 of them need two words.
#pragma once

#include "common/rules/limits.h"
#include "common/util/util.h"

static_assert(MAX_CELLS <= 128, "a Bits has one bit for each cell");

typedef struct {
    uint64_t low;
    uint64_t high;
} Bits;

static inline Bits bits_of(int cell) {
    return cell < 64 ? (Bits){UINT64_C(1) << (cell & 63), 0}
                     : (Bits){0, UINT64_C(1) << (cell & 63)};
}

static inline Bits bits_or(Bits a, Bits b) {
    return (Bits){a.low | b.low, a.high | b.high};
}

static inline Bits bits_and(Bits a, Bits b) {
    return (Bits){a.low & b.low, a.high & b.high};
}

static inline Bits bits_without(Bits a, Bits b) {
    return (Bits){a.low & ~b.low, a.high & ~b.high};
}

static inline void bits_flip(Bits *bits, int cell) {
    *(cell < 64 ? &bits->low : &bits->high) ^= UINT64_C(1) << (cell & 63);
}

// For both of these, `places` must be from 1 to 63.
static inline Bits bits_shifted_down(Bits bits, int places) {
    return (Bits){bits.low >> places | bits.high << (64 - places), bits.high >> places};
}

static inline Bits bits_shifted_up(Bits bits, int places) {
    return (Bits){bits.low << places, bits.high << places | bits.low >> (64 - places)};
}

static inline bool bits_any(Bits bits) {
    return (bits.low | bits.high) != 0;
}

static inline bool bits_has(Bits bits, int cell) {
    return ((cell < 64 ? bits.low : bits.high) >> (cell & 63) & 1) != 0;
}

static inline bool bits_within(Bits part, Bits whole) {
    return !bits_any(bits_without(part, whole));
}

static inline bool bits_several(Bits bits) {
    return (bits.low & (bits.low - 1)) || (bits.high & (bits.high - 1)) || (bits.low && bits.high);
}

static inline int bits_count(Bits bits) {
    return __builtin_popcountll(bits.low) + __builtin_popcountll(bits.high);
}

// The set must not be empty.
static inline int bits_first(Bits bits) {
    return bits.low ? __builtin_ctzll(bits.low) : 64 + __builtin_ctzll(bits.high);
}

static inline bool bits_take(Bits *bits, int *cell) {
    if (!bits_any(*bits)) return false;
    *cell = bits_first(*bits);
    if (bits->low)
        bits->low &= bits->low - 1;
    else
        bits->high &= bits->high - 1;
    return true;
}

// Runs the statement that follows for each member. The outer loop runs once, to declare `cell`.
// NOLINTBEGIN(bugprone-macro-parentheses): `cell` is the name of a new variable
#define BITS_FOREACH(cell, set)                                       \
    for (int cell = 0, once_##cell = 1; once_##cell; once_##cell = 0) \
        for (Bits rest_##cell = (set); bits_take(&rest_##cell, &cell);)
// NOLINTEND(bugprone-macro-parentheses)
