// Copies the write-ahead log into the database on a thread of its own, as that waits for the disk.
#pragma once

#include <sqlite3.h>

#include "os/thread.h"

typedef struct Checkpointer Checkpointer;

// Takes over the automatic checkpoints of `writer`. `readers` is held by whoever reads on another
// thread. NULL on failure.
Checkpointer *checkpointer_start(sqlite3 *writer, Turnstile *readers);
void checkpointer_stop(Checkpointer *self);

// Checkpoints on the writer's own connection, unless the thread is at it. No other way is safe.
void checkpointer_copy_now(Checkpointer *self);
