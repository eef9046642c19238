// A position reduced to what the attacker needs: for each line still open to it, the cells that it
// lacks. The defender only blocks, and its own threats count for nothing (a Maker-Breaker game).
// That can only help the attacker, so a defence that holds here holds in the real game.
//
// A defence comes with a zone: it would hold even if the attacker had every cell outside the zone.
#pragma once

#include "common/engine/prove/grid.h"

typedef struct {
    Bits held; // by the attacker
    int count;
    Bits cells[MAX_LINES];
    uint8_t sizes[MAX_LINES];
} Needs;

// How the needs bear on each cell.
typedef struct {
    Bits cells; // those in any need; the arrays are set only for these
    int potential;
    int weights[MAX_CELLS];  // the potential of a cell's needs
    Bits betters[MAX_CELLS]; // the other cells that are in all of its needs
} Survey;

// Returns the heaviest of `cells`, which must be a non-empty subset of the survey's cells.
int survey_heaviest(const Survey *survey, Bits cells);

// Whichever cell of a pair the attacker takes, the defender takes the other.
typedef struct {
    uint8_t count;
    uint8_t cells[MAX_CELLS / 2][2];
} Pairs;

static inline void pairs_add(Pairs *pairs, int a, int b) {
    pairs->cells[pairs->count][0] = (uint8_t)a;
    pairs->cells[pairs->count++][1] = (uint8_t)b;
}

Bits pairs_cells(const Pairs *pairs);

// Lists the needs of the side to move.
void needs_of(const Grid *grid, Needs *needs);

// These compute the needs after the attacker takes a cell, and after the defender does.
void needs_give(const Needs *needs, int cell, Needs *after);
void needs_block(const Needs *needs, int cell, Needs *after);

// Drops the needs that include a pair. In the others, paired cells count as the attacker's.
void needs_pair_off(const Needs *needs, const Pairs *pairs, Needs *after);

// Returns the cells that complete a line by themselves.
Bits needs_winning_cells(const Needs *needs);

// Pairs up cells that are in exactly the same needs, adds those pairs to `pairs`, and drops the
// needs that they block. Then it surveys what is left.
void needs_simplify(Needs *needs, Survey *survey, Pairs *pairs);

// Like needs_simplify, but the attacker also plays each threat whose block has no other use.
void needs_simplify_for_attacker(Needs *needs, Survey *survey, Pairs *pairs);

// Positions with the same needs have the same key, whatever marks they came from.
Key needs_key(const Needs *needs, const Grid *grid, int symmetry);

// Returns the symmetry that gives the canonical form, which all images of these needs share.
int needs_least_symmetry(const Needs *needs, const Grid *grid);

// Returns one bit for each symmetry that leaves the needs unchanged, including the identity.
unsigned needs_symmetries(const Needs *needs, const Grid *grid);

// paired_defence.c: defences that need no search. The defender sets pairs of cells aside, answering
// either cell with the other, and meets the remaining needs by their potential.

// Returns whether the pairs are a defence, with the attacker to move.
bool paired_defence_holds(const Needs *needs, const Pairs *pairs);

// Returns the zone of a defence that holds, leaving out the unwanted cells as far as possible.
Bits paired_defence_zone(const Needs *needs, const Pairs *pairs, Bits unwanted);

// Looks for pairs that leave the attacker as little as possible. It starts from the given pairs
// that still block a need, tries `steps` changes, and leaves the best pairs seen. Returns 0 once
// they are a defence, or else roughly the potential left. There must be a need, and none of size 1.
int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed);
