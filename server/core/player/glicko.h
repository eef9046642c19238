// Glicko-2 ratings, as in Mark Glickman's "Example of the Glicko-2 system".
#pragma once

#include "server/core/rows/history.h"

#define GLICKO_NEW_RATING ((Rating){.rating = 1500, .deviation = 350, .volatility = 0.06})

enum { UNCERTAIN_ABOVE_DEVIATION = 110 };

typedef struct {
    Rating opponent;
    double score; // 1, 0.5 or 0
} GlickoResult;

// Returns the rating after one rating period with those results. `count` must be at least 1.
Rating glicko_update(Rating rating, const GlickoResult *results, size_t count);

// The rating as it stands at a Unix time: each whole day of rest is a period with no results, and
// makes it less certain.
Rating glicko_rested(Rating rating, int64_t now_s);

// Each round is a period of its own.
Rating glicko_after_round(Rating rating, Rating opponent, double score, int64_t now_s);
