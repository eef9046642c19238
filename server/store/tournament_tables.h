// The tables of tournaments, their entrants and their pairings.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

void tournament_tables_put(Sql *sql, const TournamentRow *row);
void tournament_tables_put_entrant(Sql *sql, const EntrantRow *row);
void tournament_tables_put_pairing(Sql *sql, const PairingRow *row);

// Both delete finished ones: one of those that ended before a Unix time, or all but the latest few.
bool tournament_tables_prune(Sql *sql, int64_t before_s);
void tournament_tables_keep_latest(Sql *sql, int count);

void query_tournament(Sql *sql, TournamentQuery *query);
void query_tournaments(Sql *sql, TournamentsQuery *query);
