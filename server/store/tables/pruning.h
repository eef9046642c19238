// Deleting old rows: by age from a file, and by number from a store in memory.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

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
