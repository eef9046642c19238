// From a database to the live records of a new core.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

// Within the caller's transaction. Fails the connection if a record is lost or breaks the rules.
// Returns the sequence of the latest batch.
uint64_t load_core(Sql *sql, Core *core);
