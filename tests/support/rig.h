// The whole server in memory: the real core, store and engine, with a seeded random source and a
// clock that the test moves. It needs no cmocka, so the fuzzers and benchmarks use it too.
#pragma once

#include <sys/queue.h>

#include "common/engine/engine.h"
#include "server/store/store.h"

enum { RIG_EPOCH_S = 1700000000 }; // the Unix time at which now_ms is 0

// One connection. The test owns it, and zeroes it before the first use.
typedef struct Wire {
    Session *session; // NULL while closed
    Buffer heard;
    size_t heard_used;
    int address; // 0 is exempt; any other number is an address with limits
    bool is_operator;
    bool is_deaf; // it takes no output
    LIST_ENTRY(Wire) in_rig;
} Wire;

typedef struct {
    CoreConfig config;
    const char *db_path; // NULL for the memory store
    uint64_t random_state;
    int64_t now_ms;
    bool fails_saves;
    bool holds_output; // as if it were about to crash
    bool holds_jobs;   // until rig_finish_jobs

    Store *store;
    Core *core;
    Engine *engine;
    LIST_HEAD(, Wire) wires;
    JobQueue jobs;
    Buffer log;
} Rig;

// The caller sets the fields of the first group.
bool rig_start(Rig *rig, Problem *problem);

// As in a crash: nobody is told anything. It can be started again.
void rig_stop(Rig *rig);

bool rig_connect(Rig *rig, Wire *wire);
void wire_send(Wire *wire, const char *bytes, size_t size);
void wire_drop(Wire *wire);

void rig_tick(Rig *rig);

// Ticks until nothing is left to do at this moment.
void rig_settle(Rig *rig);
void rig_finish_jobs(Rig *rig);

// The next whole line that it has heard, valid until the next tick; or NULL.
char *wire_next_line(Wire *wire);
