// Tournaments as the store keeps them. All are plain data, as in history.h.
#pragma once

#include "server/core/rows/history.h"

enum {
    MAX_ENTRANTS = 128,
    MAX_PAIRINGS = 20000, // an arena ends early at this many
    MAX_TITLE_CHARS = 64,
    MAX_TITLE_BYTES = 4 * MAX_TITLE_CHARS,
    MAX_PAIRING_ROUNDS = 100,
    MAX_MATCH_ROUNDS = 100000, // of a pairing that ttt-match has played
    MAX_PAUSE_S = 3600,
    MAX_ARENA_MINUTES = 1440,
    MAX_OPENING_MOVES = 8,
};

typedef enum { TOURNAMENT_ROUND_ROBIN, TOURNAMENT_ARENA } TournamentFormat;
typedef enum { TOURNAMENT_OPEN, TOURNAMENT_RUNNING, TOURNAMENT_DONE } TournamentPhase;

extern const char *const tournament_format_words[];
extern const char *const tournament_phase_words[];

typedef struct {
    Settings settings; // of its games
    TournamentFormat format;
    int minutes; // of an arena
    int rounds;  // in each pairing
    int pause_s;
    int opening_moves;
    bool is_listed;
    char title[MAX_TITLE_BYTES + 1];
} TournamentTerms;

// An opening must be too short for either side to complete a line.
static inline int most_opening_moves(Rules rules) {
    return variant_of(rules)->is_k_in_a_row ? (int)smaller(2 * rules.k - 2, MAX_OPENING_MOVES)
                                            : MAX_OPENING_MOVES;
}

bool tournament_terms_are_valid(const TournamentTerms *terms);

typedef struct {
    Code code;
    TournamentTerms terms;
    PlayerId organiser;
    TournamentPhase phase;
    int64_t since;  // the Unix time at which that phase began
    char payer[48]; // the address that pays for its storage; empty if none does, or once it is done
    size_t entrant_count; // filled in by queries
} TournamentRow;

// An entrant keeps one slot, from 0, for the whole tournament.
typedef struct {
    Code tournament;
    int slot;
    PlayerId player; // NO_PLAYER for a free slot
    bool has_withdrawn;
    // Filled in by queries.
    bool is_forgotten;
    Name name;
} EntrantRow;

typedef struct {
    Code tournament;
    Code game;
    uint8_t slots[SEATS]; // the first is X in round 1
    uint64_t number;      // from 1
    Totals score;         // the first one's
    uint32_t unplayed;    // rounds that both have lost, as neither was there
    bool is_closed;
} PairingRow;

// One tournament. The rows are its PairingRows, latest first.
struct TournamentQuery {
    Query head;
    Code code;
    uint64_t before; // the number of a pairing; 0 to start with the latest
    bool is_found;
    TournamentRow row;
    EntrantRow entrants[MAX_ENTRANTS];
};

static inline size_t query_pairing_count(const TournamentQuery *query) {
    return query->head.rows.length / sizeof(PairingRow);
}

static inline const PairingRow *query_pairing(const TournamentQuery *query, size_t index) {
    return (const PairingRow *)(const void *)query->head.rows.data + index;
}
