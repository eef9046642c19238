// The open database, for the store's own files.
//
// A file has three connections: the writer's, on the loop's thread, and one each for the history
// reader's thread and the checkpointer's. Memory has one, which the loop and the reader share.
#pragma once

#include "os/files.h"
#include "server/store/checkpointer.h"
#include "server/store/database.h"
#include "server/store/history_reader.h"
#include "server/store/store.h"

typedef struct {
    Database database; // its path is empty in memory
    Core *core;
    Sync sync;
    Sql writer;
    Sql reader_sql;
    HistoryReader reader;
    Checkpointer *checkpointer; // NULL unless writing has begun

    // The files as this process last left them. The checkpointer keeps the main one's changes.
    FileStamp main;
    FileStamp log;
    FileStamp log_index;
    FileStamp lock;
} Connections;

enum { MAX_IDLE_LOG_BYTES = 16 << 20 };

void connections_open_writer(Connections *self);

// Only once the file is known to be sound, since switching to WAL mode writes to it.
bool connections_begin_writing(Connections *self, Problem *problem);

// Leaves the log as it is.
void connections_close(Connections *self);

FileStamp connections_stamp(const Connections *self, const char *suffix);
