// The database's tables, as the steps that lead from an empty file to the current format.
#pragma once

#include "server/store/sql.h"

enum {
    APPLICATION_ID = 0x74747433, // "ttt3"
    FORMAT_VERSION = 4,
};

// Returns the format version, or 0 for an empty file, and sets sql->version. Fails the connection
// for a version that this program cannot read.
int migrations_read_version(Sql *sql);

// Begins a transaction, and takes every step from that version on. The caller commits, so a kill,
// a full disk or a refusal at any point leaves the file whole and in its old format.
void migrations_run(Sql *sql, int version);
