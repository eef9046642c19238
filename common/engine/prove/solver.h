// A position's value and best move, from the search and the provers together.
#pragma once

#include "common/engine/prove/provers.h"
#include "common/engine/variants.h"

enum { ALWAYS_SOLVED_SIZE = 4 };

// Runs until the value is proven, or the engine's node counter stops it.
Answer solver_run(Engine *engine, const Question *question, Aim aim);

// Defined in proof.c. The engine must have solved the question just now, with a log.
bool proof_write(Engine *engine, const Question *question, const Answer *answer, FILE *file);

// Defined in play/opening.c: engine_make_opening, for the standard game.
Moves opening_make(Engine *engine, const Question *question, int count);
