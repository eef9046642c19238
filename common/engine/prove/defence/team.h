// Several threads on one defence.
//
// Each searches the whole tree from the top, and they share the table. A thread leaves the moves
// that others are busy with until last, when it finds them in the table or else joins in further
// down. So no work is handed out, and nobody waits (Weill's ABDADA, 1996).
#pragma once

#include <stdatomic.h>

#include "common/engine/node_counter.h"

enum { TEAM_BUSY_SLOTS = 4096 };

// A zeroed Team is ready.
typedef struct {
    atomic_bool is_over;
    _Atomic uint64_t uncounted; // positions that the leader's node counter has yet to take over
    _Atomic uint64_t busy[TEAM_BUSY_SLOTS];
} Team;

// The leader counts on the engine's counter, and every other thread on one of these.
NodeCounter team_helper_counter(Team *team);
void team_count_helpers(Team *team, NodeCounter *leader);

// Returns false if another thread has the task. A claim may be overwritten, which only wastes time.
bool team_claim(Team *team, uint64_t task);
void team_release(Team *team, uint64_t task);
