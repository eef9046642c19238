// Scores a position with a small neural network.
//
// The first layer's inputs say what is on each small board. A move changes only a few of them, so
// that layer's sums are kept from move to move, once as each side sees the position. A few more
// inputs say what the side to move can do now. Two dense layers follow. All arithmetic is in
// integers, so every processor gives the same score. train_ultimate.c makes the weights.
#pragma once

#include "common/engine/ultimate/position.h"

enum {
    // For each small board: nine cells each for our marks, theirs, our capturing cells and theirs.
    // Then whether we have won it, or they have, or nobody.
    BOARD_INPUTS = 4 * NINE + 3,
    // Where we must play; where we can capture; and which boards would win for us, and for them.
    TURN_INPUTS = NINE + 1 + 3 * NINE,
    INPUTS = NINE * BOARD_INPUTS + TURN_INPUTS,
    WIDTH = 64,
    HIDDEN = 16,

    ACTIVE_ONE = 127, // 1.0 in the first layer's weights, and in every activation
    WEIGHT_ONE = 128, // 1.0 in the later weights
    SCORE_ONE = 256,  // a score is the logarithm of the odds of winning, times this
    MOST_SCORE = 5000,
};

typedef struct {
    int16_t first[INPUTS][WIDTH];
    int16_t first_bias[WIDTH];
    int16_t second[HIDDEN][2 * WIDTH];
    int32_t second_bias[HIDDEN];
    int32_t last[HIDDEN];
    int32_t last_bias;
} UltimateWeights;

extern const UltimateWeights ultimate_weights;

typedef struct {
    int16_t by_side[2][WIDTH];
} Sums;

// The inputs that are on, as bits.
uint64_t board_inputs(const UltimatePosition *position, int side, int board);
uint64_t turn_inputs(const UltimatePosition *position);

typedef struct {
    const UltimateWeights *weights;
    bool uses_avx2;
} Network;

Network network_of(const UltimateWeights *weights);
void network_start(Network network, const UltimatePosition *position, Sums *sums);
// `sums` hold those of `before`, which differs from `after` only on that small board.
void network_update(Network network, const UltimatePosition *before, const UltimatePosition *after,
                    int board, Sums *sums);
int network_score(Network network, const UltimatePosition *position,
                  const Sums *sums); // for the mover
