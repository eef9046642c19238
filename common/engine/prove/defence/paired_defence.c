#include "common/engine/prove/defence/needs.h"

// The needs that the pairs leave.
typedef struct {
    Needs needs;
    Bits cells;
    int potential;
    int weights[MAX_CELLS];
} Remainder;

static void reweigh(Remainder *remainder, Bits need, int change) {
    remainder->potential += change;
    BITS_FOREACH (cell, need)
        remainder->weights[cell] += change;
}

static void find_remainder(const Needs *needs, const Pairs *pairs, Remainder *remainder) {
    needs_pair_off(needs, pairs, &remainder->needs);
    remainder->cells = (Bits){0};
    remainder->potential = 0;
    memset(remainder->weights, 0, sizeof remainder->weights);
    for (int i = 0; i < remainder->needs.count; i++) {
        remainder->cells = bits_or(remainder->cells, remainder->needs.cells[i]);
        reweigh(remainder, remainder->needs.cells[i], WHOLE >> remainder->needs.sizes[i]);
    }
}

// The potential after the attacker's best move. Erdős and Selfridge: if that is below 1, the
// defender's best block always brings it back down, and so no need is ever met.
static int danger_of(const Remainder *remainder) {
    int heaviest = 0;
    BITS_FOREACH (cell, remainder->cells)
        if (remainder->weights[cell] > heaviest) heaviest = remainder->weights[cell];
    return remainder->potential + heaviest;
}

bool paired_defence_holds(const Needs *needs, const Pairs *pairs) {
    Remainder remainder;
    find_remainder(needs, pairs, &remainder);
    return danger_of(&remainder) < WHOLE;
}

static void give_away(Remainder *remainder, int cell) {
    Needs *needs = &remainder->needs;
    bits_flip(&remainder->cells, cell);
    for (int i = 0; i < needs->count; i++) {
        if (!bits_has(needs->cells[i], cell)) continue;
        bits_flip(&needs->cells[i], cell);
        reweigh(remainder, needs->cells[i], WHOLE >> needs->sizes[i]--);
    }
}

static int lightest_of(const Remainder *remainder, Bits cells) {
    int lightest = bits_first(cells);
    BITS_FOREACH (cell, cells)
        if (remainder->weights[cell] < remainder->weights[lightest]) lightest = cell;
    return lightest;
}

// Gives cells away to the attacker for as long as the potential allows, to shrink the zone.
Bits paired_defence_zone(const Needs *needs, const Pairs *pairs, Bits unwanted) {
    Remainder remainder;
    Bits kept;
    find_remainder(needs, pairs, &remainder);
    do {
        kept = remainder.cells;
        const Bits offered = bits_any(bits_and(kept, unwanted)) ? bits_and(kept, unwanted) : kept;
        if (!bits_any(offered)) break;
        give_away(&remainder, lightest_of(&remainder, offered));
    } while (danger_of(&remainder) < WHOLE);
    return bits_or(kept, pairs_cells(pairs));
}
