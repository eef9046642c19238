// The event loop: wait for the world, then give the core a turn.
#pragma once

#include "server/app/group_commit.h"
#include "server/net/connection.h"
#include "server/workers/workers.h"

typedef struct {
    Net net;
    GroupCommit keeper;
    Workers *workers;
    struct event *alarm; // wakes the loop for the core's next deadline
    int64_t alarm_ms;
    int64_t give_up_ms;
} Loop;

// Makes the net's event base, its limits and the workers. Its core and the keeper are the caller's
// to add.
bool loop_init(Loop *loop, size_t max_connections, size_t max_per_address, int threads);

// Hears from the world once, then takes a turn.
void loop_step(Loop *loop, bool may_wait);

// Returns after loop_stop, with every connection closed.
void loop_run(Loop *loop);

// Says BYE to everyone, and allows a moment for that to be sent.
void loop_stop(Loop *loop);
void loop_free(Loop *loop);
