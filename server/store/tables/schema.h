// The tables that are read and written as structs. docs/storage.md describes their columns.
#pragma once

#include "server/core/rows/tournament_rows.h"
#include "server/store/tables/table.h"

// The score between two players, as the one with the lower id sees it.
typedef struct {
    int64_t id;
    Totals totals;
} RivalsRow;

enum { CERTIFICATE_ID = 1 }; // the table has only this row

typedef struct {
    int64_t id;
    CertificateKey key;
} CertificateRow;

// Room for a row of any table.
typedef union {
    RoundRow round;
    ClosedGameRow closed_game;
    PlayerRow player;
    RivalsRow rivals;
    RatingRow rating;
    SanctionRow sanction;
    TournamentRow tournament;
    EntrantRow entrant;
    PairingRow pairing;
    CertificateRow certificate;
} AnyRow;

extern const Table rounds_table, closed_games_table, players_table, rivals_table, ratings_table,
    sanctions_table, tournaments_table, entrants_table, pairings_table, certificate_table;
extern const Table *const all_tables[]; // ends in NULL

// Ratings, rivals, entrants and pairings pack their keys into one integer, which saves an index
// that every round would update. A player's ratings are adjacent, as are a tournament's rows.
enum { NUMBER_BITS = 15, LAST_NUMBER = (1 << NUMBER_BITS) - 1 };

static inline int64_t first_rating_id(PlayerId player) {
    return (int64_t)(player << RULES_KEY_BITS);
}

static inline int64_t rivals_id(PlayerId a, PlayerId b) {
    return (int64_t)(a < b ? a << 32 | b : b << 32 | a);
}

// `number` is an entrant's slot or a pairing's number.
static inline int64_t id_in_tournament(Code tournament, uint64_t number) {
    return (int64_t)(code_key(tournament) << NUMBER_BITS | number);
}
