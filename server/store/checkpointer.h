// Copies the write-ahead log into the database on a thread of its own, as that waits for the disk.
#pragma once

#include <sqlite3.h>

#include "os/files.h"
#include "os/thread.h"

typedef struct Checkpointer Checkpointer;

// Takes over the automatic checkpoints of `writer`. `readers` is held by whoever reads on another
// thread. NULL on failure.
Checkpointer *checkpointer_start(sqlite3 *writer, Turnstile *readers);
void checkpointer_stop(Checkpointer *self);

// Checkpoints on the writer's own connection, unless the thread is at it. No other way is safe.
void checkpointer_copy_now(Checkpointer *self);

// After a long read has held checkpoints up: starts again with the next commit.
void checkpointer_try_again_soon(Checkpointer *self);

// Only checkpoints write to the main file, so any other change to it is another program's. Until
// the file is trusted again, nothing is copied into it.
bool checkpointer_suspects_other_writer(Checkpointer *self, FileStamp found);
void checkpointer_trust_file(Checkpointer *self);
