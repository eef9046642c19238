// The history's queries, each within the caller's transaction. The file may have been edited by
// hand, so nothing in it is trusted.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

void query_rounds(Sql *sql, RoundsQuery *query);
void query_series(Sql *sql, SeriesQuery *query);
void query_player(Sql *sql, PlayerQuery *query);
void query_ranking(Sql *sql, RankingQuery *query);
