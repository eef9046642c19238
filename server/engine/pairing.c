#include "server/engine/pairing.h"

#include <string.h>

// The needs as a defence by pairs is worked out for them.
typedef struct {
    Needs needs;
    Bits cells;
    int potential;
    int weights[MAX_CELLS];
} Sketch;

static void reweigh(Sketch *sketch, Bits need, int change) {
    int cell = 0;
    sketch->potential += change;
    BITS_FOREACH (cell, need) {
        sketch->weights[cell] += change;
    }
}

// The potential after the attacker's best move. Erdős and Selfridge: if that is below 1, the
// defender's best block always brings it back down, and so no need is ever met.
static int danger_of(const Sketch *sketch) {
    int heaviest = 0;
    int cell = 0;
    BITS_FOREACH (cell, sketch->cells) {
        if (sketch->weights[cell] > heaviest) heaviest = sketch->weights[cell];
    }
    return sketch->potential + heaviest;
}

// Needs with both cells are blocked. The others must reckon with the attacker getting its cell.
static void set_aside(Sketch *sketch, Bits pair) {
    Needs *needs = &sketch->needs;
    sketch->cells = bits_without(sketch->cells, pair);
    for (int i = needs->count; i-- > 0;) {
        if (!bits_any(bits_and(needs->cells[i], pair))) continue;
        const int weight = WHOLE >> needs->sizes[i];
        if (bits_several(pair) && bits_within(pair, needs->cells[i])) {
            reweigh(sketch, needs->cells[i], -weight);
            needs->cells[i] = needs->cells[--needs->count];
            needs->sizes[i] = needs->sizes[needs->count];
        } else {
            needs->cells[i] = bits_without(needs->cells[i], pair);
            needs->sizes[i]--;
            reweigh(sketch, needs->cells[i], weight);
        }
    }
}

// The pair that lowers the potential most. False if every pair would raise it.
static bool find_best_pair(const Sketch *sketch, Bits *pair) {
    const Needs *needs = &sketch->needs;
    int best_gain = -1;
    int first = 0;
    int second = 0;
    int shared[MAX_CELLS];
    BITS_FOREACH (first, sketch->cells) {
        // A pair gains at most the weight of its lighter cell.
        if (sketch->weights[first] == 0 || sketch->weights[first] <= best_gain) continue;
        Bits partners = {0};
        for (int i = 0; i < needs->count; i++) {
            if (!bits_has(needs->cells[i], first)) continue;
            BITS_FOREACH (second, needs->cells[i]) {
                if (!bits_has(partners, second)) shared[second] = 0;
                shared[second] += WHOLE >> needs->sizes[i];
            }
            partners = bits_or(partners, needs->cells[i]);
        }
        BITS_FOREACH (second, bits_without(partners, bits_of(first))) {
            const int gain = 3 * shared[second] - sketch->weights[first] - sketch->weights[second];
            if (gain <= best_gain) continue;
            best_gain = gain;
            *pair = bits_or(bits_of(first), bits_of(second));
        }
    }
    return best_gain >= 0;
}

static int lightest_of(const Sketch *sketch, Bits cells) {
    int lightest = bits_first(cells);
    int cell = 0;
    BITS_FOREACH (cell, cells) {
        if (sketch->weights[cell] < sketch->weights[lightest]) lightest = cell;
    }
    return lightest;
}

// What is left of the potential buys a smaller zone. Returns the unpaired cells that must stay.
static Bits give_away(Sketch *sketch, Bits unwanted) {
    for (;;) {
        const Bits kept = sketch->cells;
        const Bits offered = bits_any(bits_and(kept, unwanted)) ? bits_and(kept, unwanted) : kept;
        if (!bits_any(offered)) return kept;
        set_aside(sketch, bits_of(lightest_of(sketch, offered)));
        if (danger_of(sketch) >= WHOLE) return kept;
    }
}

int pairing_danger(const Needs *needs, const Survey *survey, Bits unwanted, Bits *zone,
                   Pairs *pairs) {
    Sketch sketch;
    int cell = 0;
    sketch.needs.count = needs->count;
    memcpy(sketch.needs.cells, needs->cells, (size_t)needs->count * sizeof *needs->cells);
    memcpy(sketch.needs.sizes, needs->sizes, (size_t)needs->count);
    sketch.cells = survey->cells;
    sketch.potential = survey->potential;
    BITS_FOREACH (cell, survey->cells) {
        sketch.weights[cell] = survey->weights[cell];
    }
    Bits paired = {0};
    Bits pair = {0};
    while (danger_of(&sketch) >= WHOLE && find_best_pair(&sketch, &pair)) {
        set_aside(&sketch, pair);
        paired = bits_or(paired, pair);
        if (pairs) pairs->cells[pairs->count++] = pair;
    }
    const int danger = danger_of(&sketch);
    if (danger < WHOLE) *zone = bits_or(paired, give_away(&sketch, unwanted));
    return danger;
}
