// A program as a player. It is started when it is first asked for a move, and serves one round, so
// a crash costs one round.
//
// Its events only wake the loop. The owner calls program_poll after each pass of the loop.
#pragma once

#include <event2/event.h>

#include "common/files/lines.h"
#include "common/programs/child.h"
#include "common/programs/dialect.h"

typedef struct {
    ProgramSpec spec;
    struct event_base *base;
    int64_t answer_ms; // how long to wait for a move
    int64_t start_ms;  // and how much longer for the round's first answer
    Surroundings surroundings;
    void (*take_descriptor)(void *context, int fd); // the one that confining it gave, if any
    // Gets its standard error and its remarks. If this is NULL, they go to our standard error.
    void (*log)(void *context, const char *bytes, size_t size);
    void *context;
} ProgramConfig;

typedef enum {
    PROGRAM_STOPPED,
    PROGRAM_IDLE,
    PROGRAM_THINKING,
    PROGRAM_MOVED,  // `cell` is its move, which is legal
    PROGRAM_FAILED, // see `why`. `fault` is FAULT_NONE if the failure is our own
    PROGRAM_STOPPING,
} ProgramState;

enum { PROGRAM_EVENTS = 4 };

// Zeroed but for `config`, it is stopped.
typedef struct {
    ProgramConfig config;
    ProgramState state;
    int cell;
    Fault fault;
    Problem why; // a clause, such as "ended without a move"
    bool has_answered;
    int exit_status; // if it has failed by ending, and otherwise -1
    Buffer told;     // the latest text that it was sent

    Child child;
    bool has_ended;
    bool is_paused;
    Dialect dialect;
    Turn turn;
    Lines lines;
    int64_t allowed_ms;
    int64_t deadline_ms;
    struct event *events[PROGRAM_EVENTS];
} Program;

// The turn's board must stay as it is until the answer. Its moves must begin with those that the
// program already knows.
void program_ask(Program *program, const Turn *turn);
// It returns PROGRAM_MOVED once for each move, and is then idle.
ProgramState program_poll(Program *program);
// Keeps a program that is idle off the processor until it is asked again.
void program_pause(Program *program);
// Makes a running program fail as crashed, and kills it.
void program_kill(Program *program, const char *why);
// Begins to stop it. It is stopped once program_poll says so, or once program_close has returned.
void program_dismiss(Program *program);
void program_close(Program *program);
