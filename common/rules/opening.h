// An opening: moves that a round begins with.
#pragma once

#include "common/rules/series.h"
#include "common/util/problem.h"

// Reads "1,1 0,0". The moves must be legal, and leave the round running.
bool opening_read(const char *text, int n, int k, Moves *opening, Problem *problem);
// For cells that are known to be on the board.
bool opening_check(const Moves *opening, int n, int k, Problem *problem);
