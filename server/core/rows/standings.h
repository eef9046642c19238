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

// The sum of some pairings, by slot.
typedef struct {
    Totals totals[MAX_ENTRANTS];
    uint32_t half_points[MAX_ENTRANTS][MAX_ENTRANTS]; // of the first against the second
} Crosstable;

void crosstable_add(Crosstable *table, const PairingRow *pairing);

// Fills `places`, best first, and returns their number. The query holds the pairings that are not
// in the crosstable, which may be NULL.
size_t standings_of(const TournamentQuery *query, const Crosstable *table,
                    Place places[MAX_ENTRANTS]);

typedef struct {
    TournamentQuery tournament;
    size_t pairing_count;
    size_t count;
    Place places[MAX_ENTRANTS];
} StandingsQuery;
