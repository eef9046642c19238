// Moves, and how promising each looks.
#pragma once

#include "common/rules/limits.h"
#include "common/util/util.h"

typedef struct {
    int count;
    uint8_t cells[MAX_CELLS];
    int scores[MAX_CELLS];
} Candidates;

// Moves the best of the candidates from `index` on to that index, and returns its cell. Most
// searches stop after a few, so this beats sorting them all.
static inline int candidates_pick(Candidates *candidates, int index) {
    int best = index;
    for (int i = index + 1; i < candidates->count; i++)
        if (candidates->scores[i] > candidates->scores[best]) best = i;
    const uint8_t cell = candidates->cells[best];
    const int score = candidates->scores[best];
    candidates->cells[best] = candidates->cells[index];
    candidates->scores[best] = candidates->scores[index];
    candidates->cells[index] = cell;
    candidates->scores[index] = score;
    return cell;
}
