// Decides which session runs next.
//
// The problem. Commands differ in cost a thousandfold, and anyone can open hundreds of connections
// and keep them all full. Taking sessions in order of arrival would let them stall every game.
//
// The guarantee. A session that has been quiet waits for at most the rest of one tick, however much
// others have queued. Those who keep sending share the server equally by address. Nobody is
// refused: the greedy only wait.
//
// The way. There are two levels of fair queue: addresses take turns, and within each its sessions.
// Both are charged for what each slice cost (see limits/costs.h).
#pragma once

#include "server/core/session/session.h"

static inline bool scheduler_has_work(const Sessions *sessions) {
    return !fair_queue_is_empty(&sessions->ready_peers);
}

// Needs scheduler_has_work.
Session *scheduler_next(Sessions *sessions);
void scheduler_charge(Session *session, int64_t cost);
