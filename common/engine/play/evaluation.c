#include "common/engine/play/evaluation.h"

enum { SUM_ONE = 512 }; // coarser than the weights, so that a board's sums fit 16 bits

void pattern_features(int pattern, int features[FEATURES_PER_CELL]) {
    for (int first = 0; first < DIRECTIONS; first++) {
        for (int second = 0; second < first; second++) {
            const int64_t a = pattern_shape(pattern, first);
            const int64_t b = pattern_shape(pattern, second);
            *features++ = (int)(larger(a, b) * (larger(a, b) + 1) / 2 + smaller(a, b));
        }
    }
}

static int16_t rescaled(int weight, int one) {
    const int step = WEIGHT_ONE / one;
    return (int16_t)((weight + (weight < 0 ? -step : step) / 2) / step);
}

static void add_class(Evaluator *evaluator, int index, int pattern, Role role) {
    int features[FEATURES_PER_CELL];
    int promise = 0;
    int hidden[HIDDEN_UNITS] = {0};
    pattern_features(pattern, features);
    for (int i = 0; i < FEATURES_PER_CELL; i++) {
        promise += evaluator->weights->promise[role][features[i]];
        for (int unit = 0; unit < HIDDEN_UNITS; unit++)
            hidden[unit] += evaluator->weights->hidden[role][features[i]][unit];
    }
    evaluator->promise[role][index] = rescaled(promise, PROMISE_ONE);
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        evaluator->hidden[role][index][unit] = rescaled(hidden[unit], SUM_ONE);
}

void evaluator_init(Evaluator *evaluator, const Geometry *geometry, const Weights *weights) {
    evaluator->weights = weights;
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        for (int index = 0; index < PATTERN_CLASSES; index++)
            add_class(evaluator, index, geometry->examples[index], role);
        memset(evaluator->hidden[role][0], 0, sizeof evaluator->hidden[role][0]);
    }
}

// Training hardly tells a large score from a huge one, as tanh is flat there, so a sharp position
// can get a huge one of the wrong sign, and be pruned at every depth. Larger scores are damped.
enum { TRUSTED_SCORE = 450 };

// Adding the dead cells' zeros is quicker than skipping them, as no branch can be mispredicted.
int evaluate(const Evaluator *evaluator, const Position *position) {
    typedef int16_t Half __attribute__((vector_size(HIDDEN_UNITS), aligned(2), may_alias));
    Half halves[2] = {{0}};
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        const Half *own =
            (const Half *)evaluator->hidden[ROLE_MOVER][position->classes[position->side][cell]];
        const Half *other =
            (const Half *)evaluator->hidden[ROLE_WAITER][position->classes[!position->side][cell]];
        halves[0] += own[0] + other[0];
        halves[1] += own[1] + other[1];
    }
    int16_t sums[HIDDEN_UNITS];
    memcpy(sums, halves, sizeof sums);
    const Weights *weights = evaluator->weights;
    int64_t total = 0;
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        total += larger(sums[unit] * (WEIGHT_ONE / SUM_ONE) + weights->biases[unit], 0) *
                 weights->outputs[unit];
    const int64_t score = total * SCORE_ONE / WEIGHT_ONE / WEIGHT_ONE;
    const int64_t trusted = larger(smaller(score, TRUSTED_SCORE), -TRUSTED_SCORE);
    return (int)larger(smaller(trusted + (score - trusted) / 16, MAX_EVALUATION), -MAX_EVALUATION);
}
