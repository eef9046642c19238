// A position's value and best move, from the search and the provers together.
#pragma once

#include "server/engine/provers.h"

enum { ALWAYS_SOLVED_SIZE = 4 };

// Which of the two gets most of the time.
typedef enum { AIM_VALUE, AIM_MOVE } Aim;

// Runs until the value is proven, or the engine's meter stops it.
Answer solver_run(Engine *engine, const Question *question, Aim aim);
