// Looks for pairs that leave the attacker as little as possible.
#pragma once

#include "common/engine/prove/defence/needs.h"

// Looks for pairs that leave the attacker as little as possible. It starts from the given pairs
// that still block a need, tries `steps` changes, and leaves the best pairs seen. Returns 0 once
// they are a defence, or else roughly the potential left. There must be a need, and none of size 1.
int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed);
