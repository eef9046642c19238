// The history's queries, each within the caller's transaction. The file may have been edited by
// hand, so nothing in it is trusted.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

void query_rounds(Sql *sql, RoundsQuery *query);
void query_series(Sql *sql, SeriesQuery *query);
void query_player(Sql *sql, PlayerQuery *query);
void query_ranking(Sql *sql, RankingQuery *query);
void query_sanctions(Sql *sql, Buffer *sanctions); // adds SanctionRows

// A list of rounds names the same few players over and over. It starts zeroed.
typedef struct {
    PlayerId known[2];
} Remembered;

// From the columns of `rounds`, in their order. An older format may lack the last ones.
RoundRow query_read_round(Sql *sql, sqlite3_stmt *row, Remembered *remembered);
