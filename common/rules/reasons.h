// Why a move was worse than the best one, in a sentence that a beginner can check on the board.
#pragma once

#include "common/rules/review.h"

// Sets the judgement's `reason`. All else in it must be set.
void reason_for(Judgement *judged, const Question *before, int played);
