// Looks for pairs that leave the attacker as little as possible.
#pragma once

#include "server/engine/needs.h"

// Starts from those of the pairs that still block a need, tries so many changes, and leaves the
// best pairs that it has seen. Returns their danger, as paired_defence.h has it. It stops at a
// defence. There must be a need, and none of just one cell.
int annealing_improve(const Needs *needs, Pairs *pairs, int steps, uint64_t seed);
