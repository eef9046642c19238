// The history's queries. Each runs within the caller's transaction, and fails the connection if it
// meets a row that is not valid.
#pragma once

#include "server/store/tables/schema.h"

void query_run(Sql *sql, Query *query);

// A list of rounds names the same two players over and over, so the latest two that were found to
// exist are not looked up again. It starts zeroed.
typedef struct {
    PlayerId ids[2];
} KnownPlayers;

// A forgotten player's name is taken out of the stored rounds only gradually. So call this on every
// round before it is shown.
void query_hide_forgotten(Sql *sql, RoundRow *round, KnownPlayers *known);
