// The highest id that has ever been given to a round, and to a player.
//
// No id may be given out twice, because other rows may still refer to its first holder. The tables
// cannot say which ids have been used, since pruning and damage remove rows. So `meta` keeps the
// highest of each kind, and every commit that gives one out updates it.
#pragma once

#include "server/core/txn/batch.h"
#include "server/store/sql.h"

// Reads the ids from `meta`. For formats 1 and 2, which do not keep them, it calls last_ids_in_use.
LastIds last_ids_read(Sql *sql);

// Returns the highest ids that any row has or refers to. This reads all of the history.
LastIds last_ids_in_use(Sql *sql);

// Stores each id that is higher than the stored one.
void last_ids_raise(Sql *sql, LastIds ids);
