// What the engine's entry points do for a question about Ultimate.
#pragma once

#include "common/engine/node_counter.h"
#include "common/engine/variants.h"

typedef struct UltimateSearch UltimateSearch;

// The caller frees it. Returns NULL when out of memory.
UltimateSearch *ultimate_search_new(size_t bytes, NodeCounter *counter);
void ultimate_search_forget(UltimateSearch *search);

UltimateSearch *engine_ultimate(Engine *engine); // defined in engine.c

// These are Ultimate's row in variants.h. Only AIM_VALUE spends time on proving a draw.
void ultimate_forget(Engine *engine, Rules rules);
Answer ultimate_run(Engine *engine, const Question *question, Aim aim);
Answer ultimate_look(Engine *engine, const Question *question, Reach *reach);
int ultimate_weaker_move(Engine *engine, const Question *question);
Moves ultimate_make_opening(Engine *engine, const Question *question, int count);
