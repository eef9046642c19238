// Where journals go, and where finished rounds are read back from.
#pragma once

#include "common/util/problem.h"
#include "server/core/core.h"

typedef struct Store Store;

typedef enum { PRUNED_ALL, PRUNED_SOME, PRUNE_FAILED } PruneResult;

struct Store {
    // All of the journal, or none of it.
    bool (*save)(Store *store, const Journal *journal, Problem *problem);

    // Gives every live game to a new core.
    bool (*load)(Store *store, Core *core, Problem *problem);
    bool (*read_rounds)(Store *store, Replay *replay);
    bool (*has_history)(Store *store, const char *code);

    // After a failed save: whether writing works again.
    bool (*is_writable)(Store *store);

    // Forgets one batch of the rounds that ended before a Unix time.
    PruneResult (*prune)(Store *store, int64_t before_s, Problem *problem);
    void (*close)(Store *store);

    // Saving costs about as much for one game as for many.
    bool has_fixed_cost;
};

typedef enum { SYNC_NORMAL, SYNC_FULL } Sync;

// Creates the file if there is none. Refuses, and leaves untouched, one that it cannot use.
Store *sqlite_store_open(const char *path, Sync sync, Problem *problem);

// Keeps no games, and only the latest rounds.
enum { MEMORY_STORE_ROUNDS = 1000 };
Store *memory_store_open(void);

typedef struct {
    size_t saved_games;
    bool is_undone;
} TurnResult;

// Step 2 of a turn: saves the journal and commits, or rolls the turn back.
TurnResult store_end_turn(Store *store, Core *core, Problem *problem);

// Does a JOB_REPLAY and hands it back.
void store_run_job(Store *store, Core *core, Job *job);
