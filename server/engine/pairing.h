// Defences that need no search. The defender sets pairs of cells aside, answering either cell with
// the other, and meets the remaining needs by their potential.
#pragma once

#include "server/engine/needs.h"

// How near the attacker, who is to move, can get to potential 1 once the defender has paired off
// cells. Below WHOLE, that is a defence with no search, and the zone is set: as far as possible
// without the unwanted cells. The pairs are added to `pairs` unless that is NULL.
int pairing_danger(const Needs *needs, const Survey *survey, Bits unwanted, Bits *zone,
                   Pairs *pairs);
