// A tournament's table, worked out from its stored rows alone, so that a job can do it too.
#pragma once

#include "server/core/rows/tournament_rows.h"

typedef struct {
    const EntrantRow *entrant;
    size_t rank; // those who are level on both scores share one
    Totals totals;
    // Sonneborn-Berger: for each round, what they scored in it times that opponent's points.
    uint64_t tiebreak_quarters;
} Place;

// Fills `places`, best first, and returns their number. The query must hold all the pairings.
size_t standings_of(const TournamentQuery *query, Place places[MAX_ENTRANTS]);
