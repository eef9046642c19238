// Writing a batch's rows to their tables, with all that follows from them.
#pragma once

#include "server/core/txn/batch.h"
#include "server/store/sql.h"

// Returns whether an old name now waits to be scrubbed.
bool saving_add_rows(Sql *sql, const Batch *batch);

// Takes a forgotten or renamed player's old name out of a few thousand rounds. Returns false if no
// name was waiting.
bool saving_scrub_names(Sql *sql);
