// The open database. Only the store's own source files include this.
//
// A file has two connections: the writer's, on the loop's thread, and a read-only one for the
// history reader's thread. A store in memory has one, which the loop and the reader share.
//
// Only the writer runs checkpoints, which copy the write-ahead log into the main file. SQLite up to
// 3.51.2 can lose committed pages when one connection commits while another starts a checkpoint
// (the "WAL-reset bug"). With both on one connection, they cannot overlap. A checkpoint holds up
// the loop while it waits for the disk, so the log is kept short.
#pragma once

#include "common/os/files.h"
#include "common/os/thread.h"
#include "server/store/database.h"
#include "server/store/store.h"

typedef struct {
    Database database; // its path is empty for a store in memory
    Core *core;
    Sync sync;
    Sql writer;
    Sql reader_sql;
    Sql *history_sql;    // reader_sql, or the writer for a store in memory
    History history;     // answers the core's queries, on the history reader's thread
    Turnstile turnstile; // held during each query, and by whoever needs none to be running
    bool is_writing;     // set by connections_begin_writing
    int log_pages;       // committed since the latest checkpoint
    int64_t page_bytes;
    // The files as this process last left them.
    FileStamp main;
    FileStamp log;
    FileStamp log_index;
    FileStamp lock;
} Connections;

void connections_init(Connections *self, bool is_in_memory);
void connections_open_writer(Connections *self);

// Call this only once the file is known to be sound, because switching to WAL mode writes to it.
bool connections_begin_writing(Connections *self, Problem *problem);

// Starts a write transaction, after a checkpoint if one is due. If that checkpoint fails, so does
// the transaction.
void connections_begin(Connections *self);

// Commits the transaction, or rolls it back if any part of it has failed.
bool connections_commit(Connections *self, Problem *problem);

// Runs a checkpoint now, and truncates the log. While another program is reading, the checkpoint
// may be partial, which still counts as success.
bool connections_empty_log(Connections *self, Problem *problem);

// Closes both connections without a checkpoint.
void connections_close(Connections *self);

FileStamp connections_stamp(const Connections *self, const char *suffix);

// file_watch.c: notices when another program deletes, replaces or overwrites the database's files.
typedef struct {
    int64_t retry_at_ms; // a repair is slow, so a failed one is not retried at once
    Problem failure;
} FileWatch;

// Repairs what it can, and returns whether a commit made now would survive a restart. `sequence` is
// the latest batch's. Only a thorough check looks at the -shm and .lock files.
bool file_watch_check(FileWatch *watch, Connections *connections, uint64_t sequence,
                      bool is_thorough, Problem *problem);
