// Notices when another program deletes, replaces or overwrites the database's files.
#pragma once

#include "server/store/connections.h"

typedef struct {
    int64_t retry_at_ms; // a repair is slow, so after a failure it rests
    Problem failure;
} FileWatch;

// True if a commit made now would be found by a restart. It first repairs what it can. `sequence`
// is that of the latest batch. Only a thorough check looks at the files that hold no data.
bool file_watch_check(FileWatch *watch, Connections *connections, uint64_t sequence,
                      bool is_thorough, Problem *problem);
