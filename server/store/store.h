// Where the core's batches go, and where live games and the history are read back from: SQLite, in
// a file or in memory. docs/storage.md describes the format.
#pragma once

#include "server/core/core.h"

typedef struct Store Store;

typedef enum { SYNC_FULL, SYNC_NORMAL } Sync;

// A store in memory keeps no live games. It keeps at least this many of the latest rounds, and
// about this many players and scores between pairs of players.
enum { MEMORY_STORE_ROUNDS = 1000, MEMORY_STORE_PLAYERS = 10000, MEMORY_STORE_RIVALS = 50000 };

enum { MEMORY_STORE_TOURNAMENTS = 20 }; // finished ones
enum { UNUSED_PLAYER_DAYS = 30 };       // then a player who never finished a round is deleted

// Opens the store, and loads every live game into a new core. A NULL path means memory. It creates
// a missing file and upgrades an old one. A file that it cannot use is left untouched.
Store *store_open(const char *path, Sync sync, Core *core, Problem *problem);
// Opens a store only to read the history. It changes nothing, takes no lock, and every save fails.
Store *store_open_read_only(const char *path, Problem *problem);
void store_close(Store *store);

bool store_is_in_memory(const Store *store);
const CertificateKey *store_certificate_key(const Store *store);

// Saves the whole batch or none of it.
bool store_save(Store *store, const Batch *batch, Problem *problem);

// Tests with a trial write whether the store works again after a failed save.
bool store_is_writable(Store *store);

// Call this twice a second. It puts back a file that was deleted or replaced, and shrinks the log.
// Returns false if it is not safe to write to the files.
bool store_look_after_files(Store *store, Problem *problem);

bool store_has_history(Store *store, const char *code);

// Returns the interface through which jobs read the history. Only one thread may use it.
History *store_history(Store *store);

typedef enum { PRUNED_ALL, PRUNED_SOME, PRUNE_FAILED } PruneResult;

// Takes one short step of a sweep that deletes unused players and, unless `keep_days` is 0, old
// rounds and tournaments.
PruneResult store_prune(Store *store, int64_t now_s, int keep_days, Problem *problem);

// Takes one short step of removing forgotten and renamed players' old names from the history.
// Returns true if it did any work.
bool store_scrub(Store *store);
