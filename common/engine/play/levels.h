// The computer below its best. It errs as people do: now and then it is too absorbed in its own
// line to see the opponent's, or it moves at a glance, and otherwise it looks only so far ahead.
#pragma once

#include "common/engine/play/search.h"

// The searcher must have been reset for the question, and the game must not be over.
int levels_choose_move(Searcher *searcher, const Question *question);
