// Defences that need no search. The defender sets pairs of cells aside, answering either cell with
// the other, and meets the remaining needs by their potential.
#pragma once

#include "common/engine/prove/defence/needs.h"

// Returns whether the pairs are a defence, with the attacker to move.
bool paired_defence_holds(const Needs *needs, const Pairs *pairs);

// Returns the zone of a defence that holds, leaving out the unwanted cells as far as possible.
Bits paired_defence_zone(const Needs *needs, const Pairs *pairs, Bits unwanted);

// Looks for pairs that leave the attacker as little as possible. It starts from the given pairs
// that still block a need, tries `steps` changes, and leaves the best pairs seen. Returns 0 once
// they are a defence, or else roughly the potential left. There must be a need, and none of size 1.
int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed);
