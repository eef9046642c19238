// The highest id that has ever been given to a round, and to a player.
//
// No id may be given out twice, because other rows may still refer to its first holder. The tables
// cannot say which ids have been used, since pruning and damage remove rows. So `meta` keeps the
// highest of each kind, and every commit that gives one out updates it.
#pragma once

#include "server/core/txn/batch.h"
#include "server/store/sql.h"

// What `meta` says, or in a format that does not keep them, last_ids_in_use.
LastIds last_ids_read(Sql *sql);

// The highest that any row of a table has or refers to. This reads all of the history.
LastIds last_ids_in_use(Sql *sql);

// Stores each id that is higher than the stored one.
void last_ids_raise(Sql *sql, LastIds ids);
