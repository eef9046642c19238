// Gives a session its share of a tick: runs its lines as commands, and sees to its deadlines.
#pragma once

#include "server/core/protocol/call.h"

typedef struct {
    Games *games;
    Tournaments *tournaments;
    const Command *(*find_command)(const char *verb, bool is_operator);
    const Command *(*find_nearest)(const char *verb, bool is_operator);
    void (*run_on_target)(Call *call);
} Dispatcher;

void dispatch_session(const Dispatcher *dispatcher, Session *session);

// Whether the tick can run another command.
bool dispatch_has_room(const Dispatcher *dispatcher);
