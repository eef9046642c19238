// Measures reviews on seeded rounds between the computer's levels.
//
//   ttt-review-bench chances ROUNDS BOARD [K]   how the chances agree with the results of level 6
//   ttt-review-bench verdicts ROUNDS BOARD [K]  how a search twenty times as long sees levels 4 and
//   5
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/engine/engine.h"
#include "common/os/system.h"

static Engine *engine;

static bool is_past(void *end_ms, uint64_t nodes) {
    (void)nodes;
    return monotonic_ms() >= *(int64_t *)end_ms;
}

static Budget within(int64_t ms) {
    static int64_t end_ms;
    end_ms = monotonic_ms() + ms;
    return (Budget){is_past, &end_ms};
}

static void play_round(Review *review, uint64_t seed, Level first, Level second) {
    const Question empty = {.board.rules = review->rules, .board.last_cell = NO_CELL, .seed = seed};
    review->moves = engine_make_opening(engine, &empty, 2 + (int)(seed % 3));
    Question position = review_position(review, review->moves.count);
    while (question_result(&position) == VALUE_UNKNOWN) {
        position.level = (review->moves.count + seed) % 2 ? first : second;
        position.seed = moves_mix(&review->moves, seed);
        const int cell = engine_play(engine, &position, within(1000)).best;
        review->moves.cells[review->moves.count++] = (uint8_t)cell;
        position = question_after(&position, cell);
    }
    const Value value = question_result(&position);
    review->result = value == VALUE_DRAW    ? STATUS_DRAW
                     : value == VALUE_X_WIN ? STATUS_X_WIN
                                            : STATUS_O_WIN;
}

// The fit is the factor by which the scale in chances.c would have to grow.
static void measure_chances(Review *review, int rounds) {
    double counts[101] = {0}, scores[101] = {0}, best_fit = 1, least_error = INFINITY;
    for (int round = 1; round <= rounds; round++) {
        play_round(review, (uint64_t)round, LEVEL_6, LEVEL_6);
        engine_review(engine, review, 1, within(60000));
        for (int ply = 0; ply < review->moves.count; ply++) {
            const int chance = review->judged[ply].after;
            if (review->judged[ply].is_proven || chance % 100 == 0) continue;
            counts[chance]++;
            scores[chance] += review->result == STATUS_DRAW    ? 50
                              : review->result == STATUS_X_WIN ? 100
                                                               : 0;
        }
    }
    for (int tenth = 0; tenth < 10; tenth++) {
        double count = 0, said = 0, scored = 0;
        for (int chance = 10 * tenth; chance < 10 * tenth + 10; chance++)
            count += counts[chance], said += counts[chance] * chance, scored += scores[chance];
        if (count > 0) printf("%.0f:%.0f(%.0f) ", said / count, scored / count, count);
    }
    for (int step = -30; step <= 60; step++) {
        const double fit = pow(1.05, step);
        double error = 0;
        for (int chance = 1; chance < 100; chance++) {
            const double fitted = 1 / (1 + pow((100.0 - chance) / chance, 1 / fit));
            error -= scores[chance] * log(fitted) +
                     (100 * counts[chance] - scores[chance]) * log(1 - fitted);
        }
        if (error < least_error) least_error = error, best_fit = fit;
    }
    printf("said:scored(positions); fit %.2f\n", best_fit);
}

// A verdict is confirmed if the longer search also blames the move, and missed if only it does.
static void measure_verdicts(Review *review, int rounds, int effort) {
    static Review longer;
    int blamed = 0, confirmed = 0, missed = 0;
    int64_t most_ms = 0;
    for (int round = 1; round <= rounds; round++) {
        play_round(review, (uint64_t)round, LEVEL_MEDIUM, LEVEL_5);
        longer = *review;
        const int64_t start_ms = monotonic_ms();
        engine_review(engine, review, 1, within(60000));
        const int64_t took_ms = monotonic_ms() - start_ms;
        most_ms = larger(most_ms, took_ms);
        engine_review(engine, &longer, effort, within(600000));
        for (int ply = 0; ply < review->moves.count; ply++) {
            const Verdict own = review->judged[ply].verdict, other = longer.judged[ply].verdict;
            blamed += own >= VERDICT_MISTAKE;
            confirmed += own >= VERDICT_MISTAKE && other > VERDICT_GOOD;
            missed += own <= VERDICT_GOOD && other >= VERDICT_MISTAKE;
        }
        printf("rounds=%d mistakes=%d confirmed=%d missed=%d ms=%lld most_ms=%lld\n", round, blamed,
               confirmed, missed, (long long)took_ms, (long long)most_ms);
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    static Review review;
    Problem problem;
    if (argc < 4 || rules_read_board(argv[3], &review.rules, &problem) != SIZE_OK) return 2;
    if (!review.rules.k)
        review.rules.k = argc > 4 ? (int)strtol(argv[4], NULL, 10) : review.rules.n;
    engine = engine_new(ENGINE_SMALL_BYTES);
    if (strcmp(argv[1], "chances") == 0)
        measure_chances(&review, (int)strtol(argv[2], NULL, 10));
    else
        measure_verdicts(&review, (int)strtol(argv[2], NULL, 10),
                         strcmp(argv[1], "verdicts") == 0 ? 20 : 0);
    engine_free(engine);
    return 0;
}
