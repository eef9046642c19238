// Writing the tables of the history: adding a batch's rows, and pruning old ones.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

void tables_add_rows(Sql *sql, const Batch *batch);

// Of a few hundred rounds after the id in `cursor`, deletes those that ended before a Unix time.
// Moves the cursor on, and back to 0 after the last round.
void tables_prune_rounds(Sql *sql, uint64_t *cursor, int64_t before_s);

void tables_keep_latest_rounds(Sql *sql, int count);
