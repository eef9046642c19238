// Looks for pairs that leave the attacker as little as possible.
#pragma once

#include "common/engine/prove/defence/needs.h"

// Starts from those of the pairs that still block a need, tries so many changes, and leaves the
// best pairs that it has seen. Returns 0 as soon as they are a defence, and otherwise about the
// potential that they leave. There must be a need, and none of just one cell.
int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed);
