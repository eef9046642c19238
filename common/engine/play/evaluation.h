// How good a position looks, and how likely each move is to be the best, without any search.
//
// A free cell has a shape (see shapes.h) in each of the four directions. Its features are the six
// pairs of those shapes, since what matters in this game is where lines cross. A move's "promise",
// by which moves are ordered, is the sum of its features' weights, for building and for blocking.
// A position's score comes from a network with one small hidden layer, which sums over the cells
// where each side could still make a line. tools/train/train.c learns the weights by self-play.
#pragma once

#include "common/engine/play/position.h"

enum {
    FEATURES = SHAPE_COUNT * (SHAPE_COUNT + 1) / 2,
    FEATURES_PER_CELL = DIRECTIONS * (DIRECTIONS - 1) / 2,
    HIDDEN_UNITS = 16,
    WEIGHT_ONE = 4096, // weights are fixed-point numbers
    SCORE_ONE = 400,   // the expected result, from -1 to 1, is tanh(score / SCORE_ONE)
    PROMISE_ONE = 64,  // a move with this much more promise is e times as likely to be best
    MAX_EVALUATION = 4000,
};

typedef enum { ROLE_MOVER, ROLE_WAITER, ROLES } Role;

typedef struct {
    int32_t promise[ROLES][FEATURES];
    int32_t hidden[ROLES][FEATURES][HIDDEN_UNITS];
    int32_t biases[HIDDEN_UNITS];
    int32_t outputs[HIDDEN_UNITS];
} Weights;

extern const Weights trained_weights;

// The weights, summed in advance for each class of patterns.
typedef struct {
    const Weights *weights;
    int16_t promise[ROLES][PATTERN_CLASSES];
    int16_t hidden[ROLES][PATTERN_CLASSES][HIDDEN_UNITS];
} Evaluator;

void pattern_features(int pattern, int features[FEATURES_PER_CELL]);

// The weights must outlive the evaluator.
void evaluator_init(Evaluator *evaluator, const Geometry *geometry, const Weights *weights);

// Scores the position for the side to move.
int evaluate(const Evaluator *evaluator, const Position *position);

static inline int evaluate_move(const Evaluator *evaluator, const Position *position, int cell) {
    const int side = position->side;
    return evaluator->promise[ROLE_MOVER][position->classes[side][cell]] +
           evaluator->promise[ROLE_WAITER][position->classes[!side][cell]];
}
