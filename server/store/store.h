// Where the core's batches go, and where live games and the history are read back from: SQLite, in
// a file or in memory. docs/storage.md describes the format.
#pragma once

#include "common/util/problem.h"
#include "server/core/core.h"

typedef struct Store Store;

typedef enum { SYNC_NORMAL, SYNC_FULL } Sync;

// A store in memory keeps no live games, and at least so many of the latest rounds. It has
// room for about so many players, and pairs of them with a score.
enum { MEMORY_STORE_ROUNDS = 1000, MEMORY_STORE_PLAYERS = 10000, MEMORY_STORE_RIVALS = 50000 };

enum { MEMORY_STORE_TOURNAMENTS = 20 }; // finished ones
enum { UNUSED_PLAYER_DAYS = 30 };       // for one who never finished a round

// Gives every live game to a new core. A path of NULL means memory. It creates the file if there is
// none, upgrades an old one, and refuses, leaving it untouched, one that it cannot use.
Store *store_open(const char *path, Sync sync, Core *core, Problem *problem);
// For the history alone. It changes nothing, takes no lock, and every save fails.
Store *store_open_read_only(const char *path, Problem *problem);
void store_close(Store *store);

bool store_is_in_memory(const Store *store);

// All of the batch, or none of it.
bool store_save(Store *store, const Batch *batch, Problem *problem);

// After a failed save: whether writing works again.
bool store_is_writable(Store *store);

// To be called twice a second. It puts back a file that was deleted or replaced, and shrinks the
// log. False if the files are not fit to be written to.
bool store_look_after_files(Store *store, Problem *problem);

bool store_has_history(Store *store, const char *code);

// For jobs, on one other thread.
History *store_history(Store *store);

typedef enum { PRUNED_ALL, PRUNED_SOME, PRUNE_FAILED } PruneResult;

// One short step of a sweep that deletes unused players and, unless `keep_days` is 0, old rounds
// and tournaments.
PruneResult store_prune(Store *store, int64_t now_s, int keep_days, Problem *problem);

// One short step of taking forgotten and renamed players' old names out of the history. True if it
// did any.
bool store_scrub(Store *store);
