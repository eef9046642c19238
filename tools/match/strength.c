#include "tools/match/strength.h"

#include <math.h>

static double score_of_pair(int half_points) {
    return half_points / ((double)PAIR_SCORES - 1.0);
}

double elo_of_score(double score) {
    return score <= 0 ? -INFINITY : score >= 1 ? INFINITY : 400 * log10(score / (1 - score));
}

// Wilson's interval, which stays honest at a score of 0 or 1. It is made for independent wins and
// losses, so the count is scaled by how much the pairs really vary. The terms that are added to the
// two sums make a few pairs, whose variance says little, count as that many independent rounds.
Estimate strength_estimate(const Pairs *pairs, double score, uint32_t rounds) {
    const double z = 1.96;
    double squares = 0.5;
    double squares_if_independent = 0.5;
    for (int i = 0; i < PAIR_SCORES; i++) {
        squares += pairs->counts[i] * pow(score_of_pair(i) - score, 2);
        squares_if_independent += pairs->counts[i] * score * (1 - score) / 2;
    }
    const double count = rounds * squares_if_independent / squares;
    const double scale = 1 + z * z / count;
    const double centre = (score + z * z / (2 * count)) / scale;
    const double reach =
        z * sqrt(score * (1 - score) / count + z * z / (4 * count * count)) / scale;
    return (Estimate){score, score <= 0 ? 0 : centre - reach, score >= 1 ? 1 : centre + reach};
}

// The log-likelihood of the pairs under the likeliest distribution with that mean, less a constant.
// In that distribution each frequency is divided by 1 + slope * (its score - the mean), for the one
// slope that makes the mean right. A trace of every score is added, so that one always exists.
static double log_likelihood(const Pairs *pairs, double mean) {
    const double trace = 1e-3;
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double likelihood = 0;
    for (int step = 0; step < 50; step++) {
        const double slope = (low + high) / 2;
        double excess = 0;
        for (int i = 0; i < PAIR_SCORES; i++)
            excess += (pairs->counts[i] + trace) * (score_of_pair(i) - mean) /
                      (1 + slope * (score_of_pair(i) - mean));
        *(excess > 0 ? &low : &high) = slope;
    }
    for (int i = 0; i < PAIR_SCORES; i++)
        likelihood -= pairs->counts[i] * log1p((low + high) / 2 * (score_of_pair(i) - mean));
    return likelihood;
}

static double score_of_elo(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

SprtResult strength_test(const Pairs *pairs, const double elo[2]) {
    const double bound = log(0.95 / 0.05);
    const double ratio =
        log_likelihood(pairs, score_of_elo(elo[1])) - log_likelihood(pairs, score_of_elo(elo[0]));
    return ratio >= bound    ? SPRT_ACCEPTS_SECOND
           : ratio <= -bound ? SPRT_ACCEPTS_FIRST
                             : SPRT_UNDECIDED;
}
