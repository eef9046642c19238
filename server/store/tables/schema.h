// The tables that are read and written as structs. docs/storage.md describes their columns.
#pragma once

#include "server/core/core.h"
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

// saving.c: writing a batch's rows to their tables, with all that follows from them.

// Returns whether an old name now waits to be scrubbed.
bool saving_add_rows(Sql *sql, const Batch *batch);

// Takes a forgotten or renamed player's old name out of a few thousand rounds. Returns false if no
// name was waiting.
bool saving_scrub_names(Sql *sql);

// queries.c: the history's queries. Each runs within the caller's transaction, and fails the
// connection if it meets a row that is not valid.
void query_run(Sql *sql, Query *query);

// A list of rounds names the same two players over and over, so the latest two that were found to
// exist are not looked up again. It starts zeroed.
typedef struct {
    PlayerId ids[2];
} KnownPlayers;

// A forgotten player's name is taken out of the stored rounds only gradually. So call this on every
// round before it is shown.
void query_hide_forgotten(Sql *sql, RoundRow *round, KnownPlayers *known);

// last_ids.c: the highest id that has ever been given to a round, and to a player.
//
// No id may be given out twice, because other rows may still refer to its first holder. The tables
// cannot say which ids have been used, since pruning and damage remove rows. So `meta` keeps the
// highest of each kind, and every commit that gives one out updates it.

// Reads the ids from `meta`. For formats 1 and 2, which do not keep them, it calls last_ids_in_use.
LastIds last_ids_read(Sql *sql);

// Returns the highest ids that any row has or refers to. This reads all of the history.
LastIds last_ids_in_use(Sql *sql);

// Stores each id that is higher than the stored one.
void last_ids_raise(Sql *sql, LastIds ids);

// pruning.c: deleting old rows: by age from a file, and by number from a store in memory.

// Call this first. It defines the SQL function that protects players whom the core is using.
void pruning_prepare(Sql *sql, Core *core);

// Each of these takes one short step, and deletes only what is older than a Unix time. The first
// two return whether they deleted anything.
bool pruning_delete_unused_players(Sql *sql, int64_t before_s);
bool pruning_delete_tournament(Sql *sql, int64_t before_s);
// Looks at a few hundred rounds after the id in `cursor`. Moves the cursor on, and back to 0 after
// the last round.
void pruning_delete_rounds(Sql *sql, uint64_t *cursor, int64_t before_s);

// Cuts each table back to what store.h promises of a store in memory.
void pruning_keep_latest(Sql *sql);
