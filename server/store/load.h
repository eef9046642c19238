// Loads the live records of a database into a new core.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

// Runs in the caller's transaction, and fails the connection if a record is lost or breaks the
// rules. Returns the sequence of the latest batch.
uint64_t load_core(Sql *sql, Core *core);

// The key is all zeros in a format that has none.
CertificateKey load_certificate_key(Sql *sql);
