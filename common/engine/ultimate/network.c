#include "common/engine/ultimate/network.h"

// The loops here are plain enough for the compiler to turn them into vector instructions. On x86-64
// they are compiled a second time for AVX2, which is wider but not on every processor.
#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))
#endif

uint64_t board_inputs(const UltimatePosition *position, int side, int board) {
    const uint64_t ours = position->marks[side][board];
    const uint64_t theirs = position->marks[!side][board];
    if (position->closed >> board & 1)
        return UINT64_C(1) << (4 * NINE + (!theirs ? 0 : !ours ? 1 : 2));
    return ours | theirs << NINE | (uint64_t)capturing_cells(position, side, board) << 2 * NINE |
           (uint64_t)capturing_cells(position, !side, board) << 3 * NINE;
}

uint64_t turn_inputs(const UltimatePosition *position) {
    const Nine open = ALL_NINE & ~position->closed;
    const Nine playable = position->playable;
    uint64_t captures = 0;
    NINE_FOREACH (board, playable)
        captures |= (uint64_t)(capturing_cells(position, position->side, board) != 0) << board;
    return (playable & (playable - 1) ? 1U : (uint64_t)playable << 1) | captures << (NINE + 1) |
           (uint64_t)(completing[position->won[position->side]] & open) << (2 * NINE + 1) |
           (uint64_t)(completing[position->won[!position->side]] & open) << (3 * NINE + 1);
}

ALWAYS_INLINE void change_sums(int16_t *restrict sums, const int16_t (*restrict rows)[WIDTH],
                               uint64_t added, uint64_t removed) {
    for (; added; added &= added - 1) {
        const int16_t *row = rows[__builtin_ctzll(added)];
#pragma GCC unroll 8
        for (int i = 0; i < WIDTH; i++)
            sums[i] = (int16_t)(sums[i] + row[i]);
    }
    for (; removed; removed &= removed - 1) {
        const int16_t *row = rows[__builtin_ctzll(removed)];
#pragma GCC unroll 8
        for (int i = 0; i < WIDTH; i++)
            sums[i] = (int16_t)(sums[i] - row[i]);
    }
}

ALWAYS_INLINE void update(const UltimateWeights *weights, const UltimatePosition *before,
                          const UltimatePosition *after, int board, Sums *sums) {
    for (int side = 0; side < 2; side++) {
        const uint64_t old = board_inputs(before, side, board);
        const uint64_t new = board_inputs(after, side, board);
        change_sums(sums->by_side[side], weights->first + (ptrdiff_t)board * BOARD_INPUTS,
                    new & ~old, old & ~new);
    }
}

// The side to move's half comes first.
ALWAYS_INLINE void activate(const UltimateWeights *weights, const UltimatePosition *position,
                            const Sums *sums, int16_t active[2 * WIDTH]) {
    memcpy(active, sums->by_side[position->side], sizeof sums->by_side[0]);
    memcpy(active + WIDTH, sums->by_side[!position->side], sizeof sums->by_side[0]);
    change_sums(active, weights->first + INPUTS - TURN_INPUTS, turn_inputs(position), 0);
    for (int i = 0; i < 2 * WIDTH; i++) {
        const int16_t positive = (int16_t)(active[i] < 0 ? 0 : active[i]);
        active[i] = (int16_t)(positive > ACTIVE_ONE ? ACTIVE_ONE : positive);
    }
}

ALWAYS_INLINE int finish(const UltimateWeights *weights, const int32_t hidden[HIDDEN]) {
    int32_t sum = weights->last_bias;
    for (int i = 0; i < HIDDEN; i++)
        sum += ((hidden[i] < 0 ? 0 : hidden[i]) >> 7) *
               weights->last[i]; // the shift divides by WEIGHT_ONE
    return (int)larger(
        smaller((int64_t)sum * SCORE_ONE / ((int64_t)ACTIVE_ONE * WEIGHT_ONE), MOST_SCORE),
        -MOST_SCORE);
}

ALWAYS_INLINE int score(const UltimateWeights *weights, const UltimatePosition *position,
                        const Sums *sums) {
    int16_t active[2 * WIDTH];
    int32_t hidden[HIDDEN];
    activate(weights, position, sums, active);
    for (int h = 0; h < HIDDEN; h++) {
        int32_t sum = weights->second_bias[h];
#pragma GCC unroll 16
        for (int i = 0; i < 2 * WIDTH; i++)
            sum += active[i] * weights->second[h][i];
        hidden[h] = sum;
    }
    return finish(weights, hidden);
}

#ifdef AVX2
AVX2 static void update_with_avx2(const UltimateWeights *weights, const UltimatePosition *before,
                                  const UltimatePosition *after, int board, Sums *sums) {
    update(weights, before, after, board, sums);
}

AVX2 static int score_with_avx2(const UltimateWeights *weights, const UltimatePosition *position,
                                const Sums *sums) {
    return score(weights, position, sums);
}
#endif

Network network_of(const UltimateWeights *weights) {
    Network network = {.weights = weights};
#ifdef AVX2
    network.uses_avx2 = __builtin_cpu_supports("avx2");
#endif
    return network;
}

void network_start(Network network, const UltimatePosition *position, Sums *sums) {
    for (int side = 0; side < 2; side++) {
        memcpy(sums->by_side[side], network.weights->first_bias, sizeof sums->by_side[side]);
        for (int board = 0; board < NINE; board++)
            change_sums(sums->by_side[side],
                        network.weights->first + (ptrdiff_t)board * BOARD_INPUTS,
                        board_inputs(position, side, board), 0);
    }
}

void network_update(Network network, const UltimatePosition *before, const UltimatePosition *after,
                    int board, Sums *sums) {
#ifdef AVX2
    if (network.uses_avx2) {
        update_with_avx2(network.weights, before, after, board, sums);
        return;
    }
#endif
    update(network.weights, before, after, board, sums);
}

int network_score(Network network, const UltimatePosition *position, const Sums *sums) {
#ifdef AVX2
    if (network.uses_avx2) return score_with_avx2(network.weights, position, sums);
#endif
    return score(network.weights, position, sums);
}
