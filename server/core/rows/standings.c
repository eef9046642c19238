#include "server/core/rows/standings.h"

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

static void add_totals(Totals *sum, Totals more) {
    *sum = (Totals){sum->wins + more.wins, sum->losses + more.losses, sum->draws + more.draws};
}

void crosstable_add(Crosstable *table, const PairingRow *pairing) {
    for (int seat = 0; seat < SEATS; seat++) {
        add_totals(&table->totals[pairing->slots[seat]], score_of(pairing, seat));
        table->half_points[pairing->slots[seat]][pairing->slots[1 - seat]] +=
            half_points_of(score_of(pairing, seat));
    }
}

size_t standings_of(const TournamentQuery *query, const Crosstable *table,
                    Place places[MAX_ENTRANTS]) {
    Place by_slot[MAX_ENTRANTS] = {{0}};
    for (int slot = 0; table && slot < MAX_ENTRANTS; slot++)
        by_slot[slot].totals = table->totals[slot];
    for (size_t i = 0; i < query_pairing_count(query) * SEATS; i++) {
        const PairingRow *pairing = query_pairing(query, i / SEATS);
        add_totals(&by_slot[pairing->slots[i % SEATS]].totals, score_of(pairing, (int)(i % SEATS)));
    }
    for (int slot = 0; table && slot < MAX_ENTRANTS; slot++)
        for (int other = 0; query->entrants[slot].player && other < MAX_ENTRANTS; other++)
            by_slot[slot].tiebreak_quarters +=
                (uint64_t)table->half_points[slot][other] * half_points_of(by_slot[other].totals);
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
