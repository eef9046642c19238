// How much stronger one of two players is, from their rounds. There is no I/O here.
//
// Rounds are counted in pairs, in which each player has had each side of one opening. The two
// rounds of a pair are not independent, so counting them singly would misjudge the uncertainty.
#pragma once

#include "common/util/util.h"

enum { PAIR_SCORES = 5 };

// By the first player's half points from the pair, from 0 to 4.
typedef struct {
    uint32_t counts[PAIR_SCORES];
} Pairs;

// The first player's expected score, from 0 to 1, with its 95% interval.
typedef struct {
    double score;
    double low;
    double high;
} Estimate;

// `score` is that of all rounds, which may be one more than the pairs hold. There must be a round.
Estimate strength_estimate(const Pairs *pairs, double score, uint32_t rounds);

// Infinite at a score of 0 or 1.
double elo_of_score(double score);

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_FIRST, SPRT_ACCEPTS_SECOND } SprtResult;

// A sequential probability ratio test of which Elo difference is true, with both error rates 0.05.
SprtResult strength_test(const Pairs *pairs, const double elo[2]);
