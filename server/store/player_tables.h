// Writing the tables of players: who they are, their totals, and their ratings.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

// These tables are keyed by one number each, which saves an index that every round would update.
static inline int64_t rating_id(PlayerId player, int n, int k) {
    static_assert(MAX_SIZE < 10, "n and k are one digit each");
    return (int64_t)player * 100 + n * 10 + k;
}

static inline int64_t rivals_id(PlayerId a, PlayerId b) {
    return (int64_t)(a < b ? a << 32 | b : b << 32 | a);
}

void player_tables_put(Sql *sql, const PlayerRow *row);
void player_tables_forget(Sql *sql, PlayerId id);
void player_tables_rewrite_history(Sql *sql, PlayerId id); // with the name that they have now
void player_tables_put_member(Sql *sql, const MemberRow *row);
void player_tables_put_sanction(Sql *sql, const SanctionRow *row);
void player_tables_put_rating(Sql *sql, const RatingRow *row);
void player_tables_count_round(Sql *sql, const RoundRow *round);

// Takes a forgotten or renamed player's old name out of a few thousand rounds. False if there were
// none left.
bool player_tables_scrub(Sql *sql);

// The next two need this, and spare the players that the core is using.
void player_tables_prepare(Sql *sql, Core *core);

// Deletes some of those who never finished a round and were last seen before a Unix time, unless
// a tournament or the operator knows them. False if there were none.
bool player_tables_prune(Sql *sql, int64_t before_s);

// Deletes those seen longest ago, and the oldest pairs of rivals.
void player_tables_keep_latest(Sql *sql, int players, int rivals);
