// What the engine's entry points do for a question about Ultimate.
#pragma once

#include "common/engine/meter.h"
#include "common/rules/search.h"
#include "common/rules/series.h"

typedef struct UltimateSearch UltimateSearch;

// Returns NULL when out of memory.
UltimateSearch *ultimate_search_new(size_t bytes, Meter *meter);
void ultimate_search_free(UltimateSearch *search);
void ultimate_search_forget(UltimateSearch *search);

// Runs until the value is proven, or the meter stops it. Unless it `wants_value`, it spends no time
// on proving a draw.
Answer ultimate_run(UltimateSearch *search, const Question *question, bool wants_value);
int ultimate_weaker_move(UltimateSearch *search, const Question *question);
Moves ultimate_make_opening(UltimateSearch *search, uint64_t seed, int count);
