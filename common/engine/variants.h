// What the engine does differently for each variant. The table is in engine.c.
#pragma once

#include "common/engine/engine.h"

typedef enum {
    AIM_VALUE,
    AIM_MOVE,      // the search gets most of the time
    AIM_ANY_WIN,   // for a position that is known to be won
    AIM_SAFE_MOVE, // stop at a move that does not lose, even if another wins
} Aim;

// How far a search is to go: whole iterations, until it has reached either.
typedef struct {
    int depth;
    uint64_t nodes;
} Reach;

typedef struct {
    void (*forget)(Engine *engine, Rules rules); // all that it has learnt from earlier questions
    Answer (*run)(Engine *engine, const Question *question, Aim aim); // as solver_run
    // The alpha-beta search alone, in a running round. It sets the depth to what it reached.
    Answer (*look)(Engine *engine, const Question *question, Reach *reach);
    int (*weaker_move)(Engine *engine, const Question *question); // for levels 1 to 7
    Moves (*make_opening)(Engine *engine, const Question *question, int count);
} VariantEngine;

extern const VariantEngine variant_engines[VARIANT_COUNT];

// chances.c: X's chance, from a proven value, or else from the search's score for the mover.
int chance_of(const Question *question, Value value, int score);

// judge.c: the moves that are expected after `best`, and engine_review.
Moves expected_moves(Engine *engine, Question question, int best);
void judge_round(Engine *engine, Review *review, int effort);
