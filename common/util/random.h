// Repeatable pseudo-random numbers (Steele, Lea and Flood's SplitMix64). Not for secrets.
#pragma once

#include "common/util/util.h"

// Scatters a number: each bit of the result depends on every bit of it.
static inline uint64_t random_mix(uint64_t number) {
    number = (number ^ number >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    number = (number ^ number >> 27) * UINT64_C(0x94d049bb133111eb);
    return number ^ number >> 31;
}

static inline uint64_t random_next(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return random_mix(*state);
}

// Returns a number from 0 to sides - 1.
static inline int random_below(uint64_t *state, int sides) {
    return (int)(random_next(state) % (uint64_t)sides);
}
