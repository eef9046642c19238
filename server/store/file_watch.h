// Notices when another program deletes, replaces or overwrites the database's files.
#pragma once

#include "server/store/connections.h"

typedef struct {
    int64_t retry_at_ms; // a repair is slow, so a failed one is not retried at once
    Problem failure;
} FileWatch;

// Repairs what it can, and returns whether a commit made now would survive a restart. `sequence` is
// the latest batch's. Only a thorough check looks at the -shm and .lock files.
bool file_watch_check(FileWatch *watch, Connections *connections, uint64_t sequence,
                      bool is_thorough, Problem *problem);
