#include "server/core/rows/standings.h"

#include <stdlib.h>

static Totals score_of(const PairingRow *pairing, int seat) {
    Totals totals = seat == 0 ? pairing->score : totals_reversed(pairing->score);
    totals.losses += pairing->unplayed;
    return totals;
}

static int compare_scores(const Place *a, const Place *b) {
    if (half_points_of(a->totals) != half_points_of(b->totals))
        return half_points_of(a->totals) > half_points_of(b->totals) ? -1 : 1;
    if (a->tiebreak_quarters == b->tiebreak_quarters) return 0;
    return a->tiebreak_quarters > b->tiebreak_quarters ? -1 : 1;
}

static int best_first(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    return compare_scores(a, b) ? compare_scores(a, b) : a->entrant->slot - b->entrant->slot;
}

size_t standings_of(const TournamentQuery *query, Place places[MAX_ENTRANTS]) {
    Place by_slot[MAX_ENTRANTS] = {{0}};
    for (size_t i = 0; i < query_pairing_count(query) * SEATS; i++) {
        const PairingRow *pairing = query_pairing(query, i / SEATS);
        const Totals score = score_of(pairing, (int)(i % SEATS));
        Totals *totals = &by_slot[pairing->slots[i % SEATS]].totals;
        *totals = (Totals){totals->wins + score.wins, totals->losses + score.losses,
                           totals->draws + score.draws};
    }
    for (size_t i = 0; i < query_pairing_count(query) * SEATS; i++) {
        const PairingRow *pairing = query_pairing(query, i / SEATS);
        by_slot[pairing->slots[i % SEATS]].tiebreak_quarters +=
            (uint64_t)half_points_of(score_of(pairing, (int)(i % SEATS))) *
            half_points_of(by_slot[pairing->slots[1 - i % SEATS]].totals);
    }
    size_t count = 0;
    for (int slot = 0; slot < MAX_ENTRANTS; slot++) {
        by_slot[slot].entrant = &query->entrants[slot];
        if (query->entrants[slot].player) places[count++] = by_slot[slot];
    }
    qsort(places, count, sizeof *places, best_first);
    for (size_t i = 0; i < count; i++)
        places[i].rank =
            i > 0 && compare_scores(&places[i - 1], &places[i]) == 0 ? places[i - 1].rank : i + 1;
    return count;
}
