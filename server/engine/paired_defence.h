// Defences that need no search. The defender sets pairs of cells aside, answering either cell with
// the other, and meets the remaining needs by their potential.
#pragma once

#include "server/engine/needs.h"

// How near the attacker, who is to move, can get to potential 1. Below WHOLE, the defence holds.
int paired_defence_danger(const Needs *needs, const Pairs *pairs);

// The zone of a defence that holds, as far as possible without the unwanted cells.
Bits paired_defence_zone(const Needs *needs, const Pairs *pairs, Bits unwanted);
