// What the engine does differently for each variant. The table is in engine.c.
#pragma once

#include "common/engine/engine.h"

typedef enum {
    AIM_VALUE,
    AIM_MOVE,      // the search gets most of the time
    AIM_ANY_WIN,   // for a position that is known to be won
    AIM_SAFE_MOVE, // stop at a move that does not lose, even if another wins
} Aim;

typedef struct {
    void (*forget)(Engine *engine, Rules rules); // all that it has learnt from earlier questions
    Answer (*run)(Engine *engine, const Question *question, Aim aim); // as solver_run
    int (*weaker_move)(Engine *engine, const Question *question);     // for levels 1 to 7
    Moves (*make_opening)(Engine *engine, const Question *question, int count);
} VariantEngine;

extern const VariantEngine variant_engines[VARIANT_COUNT];
