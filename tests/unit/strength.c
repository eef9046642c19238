// The statistics of two players, on simulated results whose true strength is known.
#include "tools/match/strength.h"

#include <math.h>

#include "common/util/random.h"
#include "tests/support/testing.h"

enum { MATCHES = 1000 };

static uint64_t seed = 1;

static bool happens(double chance) {
    return (double)(random_mix(seed++) >> 11) / 0x1p53 < chance;
}

// `lopsided` is the share of openings that one side wins whoever plays it. The rest are played out.
static int play_pair(Pairs *pairs, double elo, double lopsided) {
    const double score = (1 / (1 + pow(10, -elo / 400)) - lopsided / 2) / (1 - lopsided);
    int half_points = 0;
    for (int half = 0; half < 4; half++)
        half_points += happens(score);
    if (happens(lopsided)) half_points = 2;
    pairs->counts[half_points]++;
    return half_points;
}

TEST(the_interval_holds_the_truth_in_95_percent_of_matches) {
    for (int lopsided = 0; lopsided < 2; lopsided++) {
        int held = 0;
        for (int match = 0; match < MATCHES; match++) {
            Pairs pairs = {0};
            int half_points = 0;
            for (int pair = 0; pair < 200; pair++)
                half_points += play_pair(&pairs, 40, 0.6 * lopsided);
            const Estimate estimate = strength_estimate(&pairs, half_points / 800.0, 400);
            held += elo_of_score(estimate.low) < 40 && 40 < elo_of_score(estimate.high);
        }
        assert_in_range(held, 930, 980);
    }
}

TEST(the_sequential_test_errs_in_about_5_percent_either_way) {
    const double elo[2] = {0, 30};
    for (int truth = 0; truth < 2; truth++) {
        int errors = 0;
        for (int match = 0; match < MATCHES; match++) {
            Pairs pairs = {0};
            do
                play_pair(&pairs, elo[truth], 0.3);
            while (!strength_test(&pairs, elo));
            errors +=
                strength_test(&pairs, elo) == (truth ? SPRT_ACCEPTS_FIRST : SPRT_ACCEPTS_SECOND);
        }
        assert_in_range(errors, 20, 70);
    }
}

TEST(elo_is_unbounded_at_a_perfect_score) {
    assert_true(isinf(elo_of_score(1)) && isinf(elo_of_score(0)));
    assert_int_equal(lround(elo_of_score(0.75)), 191);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_interval_holds_the_truth_in_95_percent_of_matches),
        CASE(the_sequential_test_errs_in_about_5_percent_either_way),
        CASE(elo_is_unbounded_at_a_perfect_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
