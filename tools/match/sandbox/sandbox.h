// A private folder in which one submission at a time is built or run, confined unless --no-sandbox.
#pragma once

#include <event2/event.h>

#include "common/programs/child.h"
#include "tools/match/handed_in/tree.h"
#include "tools/match/sandbox/confinement.h"

enum { MAX_VARIABLES = 16 };

typedef struct {
    Path folder;
    const Confinement *confinement; // NULL with --no-sandbox
    Share share;
    int rules;
    struct event_base *base;
    struct event *waiting_calls;
    Buffer variables;
    char *environment[MAX_VARIABLES + 1];
} Sandbox;

// Makes its folder under `work`. `executables` has a line for each tool that goes on the PATH. Sets
// errno if it fails.
bool sandbox_init(Sandbox *sandbox, struct event_base *base, const char *work,
                  const Confinement *confinement, Share share, const char *executables);

// For a program that starts in that folder, which must be the sandbox's or lie in it.
Surroundings sandbox_surroundings(Sandbox *sandbox, const char *folder);
// Takes the descriptor that confining the program has given.
void sandbox_listen(Sandbox *sandbox, int listener);

// Fails with a clause if the processes below `keeper` are past a limit.
bool sandbox_check_limits(const Sandbox *sandbox, pid_t keeper, Problem *problem);

// Call this once the program has stopped. Sets errno if it fails.
bool sandbox_clear(Sandbox *sandbox);
