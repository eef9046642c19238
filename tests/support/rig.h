// The whole server in memory: the real core, store and engine, with a seeded random source and a
// clock that the test moves. It needs no cmocka, so the fuzzers and benchmarks use it too.
#pragma once

#include <sys/queue.h>

#include "server/engine/engine.h"
#include "server/store/store.h"

// One connection. The test owns it, and zeroes it before the first use.
typedef struct Wire {
    Session *session; // NULL while closed
    Buffer heard;
    size_t heard_used;
    bool is_deaf; // it takes no output
    LIST_ENTRY(Wire) in_rig;
} Wire;

typedef struct {
    CoreConfig config;
    const char *db_path; // NULL for the memory store
    uint64_t random_state;
    int64_t now_ms;
    bool fails_saves;
    bool holds_jobs; // until rig_finish_jobs

    Store *store;
    Core *core;
    Engine *engine;
    bool (*real_save)(Store *store, const Journal *journal, Problem *problem);
    LIST_HEAD(, Wire) wires;
    STAILQ_HEAD(, Job) jobs;
    Buffer log;
} Rig;

// The caller sets the fields of the first group. Only one rig runs at a time.
bool rig_start(Rig *rig, Problem *problem);

// As in a crash: nobody is told anything. It can be started again.
void rig_stop(Rig *rig);

bool rig_connect(Rig *rig, Wire *wire);
void rig_send(Rig *rig, Wire *wire, const char *bytes, size_t size);
void rig_drop(Rig *rig, Wire *wire);

// A turn is rig_run, rig_commit and rig_release. A crash may come between any two.
void rig_run(Rig *rig);
void rig_commit(Rig *rig);
void rig_release(Rig *rig);
void rig_turn(Rig *rig);

// Takes turns until nothing is left to do at this moment.
void rig_settle(Rig *rig);
void rig_finish_jobs(Rig *rig);

// The next whole line that it has heard, valid until the next turn; or NULL.
char *wire_next_line(Wire *wire);
