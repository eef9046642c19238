// A command travels for a while, and the game may change meanwhile: a LEAVE that was meant for an
// empty table then resigns a round. So a command may end with the state that it is meant for, as in
//
//     MOVE 1,1 if=K7QM3X/2/playing/0/4
//
// The parts are the game, round, phase, takebacks, number of moves and offer. A client gives as
// many of them as matter, from the left.
#pragma once

#include "server/core/protocol/call.h"

// Cuts a condition off the arguments, if there is one, and refuses the command unless it holds.
bool call_needs_condition(Call *call);
