// Defences that need no search. The defender sets pairs of cells aside, answering either cell with
// the other, and meets the remaining needs by their potential.
#pragma once

#include "common/engine/prove/defence/needs.h"

// With the attacker to move.
bool paired_defence_holds(const Needs *needs, const Pairs *pairs);

// The zone of a defence that holds, as far as possible without the unwanted cells.
Bits paired_defence_zone(const Needs *needs, const Pairs *pairs, Bits unwanted);
