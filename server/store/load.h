// From a database to the live records of a new core.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

// Within the caller's transaction. Fails the connection if a record is lost or breaks the rules.
void load_core(Sql *sql, int version, Core *core);
