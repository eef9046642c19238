// Where a transcript is played: on the core in memory, or on a real server.
#pragma once

#include "tests/support/peer.h"

enum { MAX_ACTORS = 12, OPERATOR = 0 }; // that actor comes through the operator's socket

// Actors are numbered from 0, and connect when they first send or listen.
typedef struct {
    void (*start)(const char *const *flags, bool is_stored);
    void (*send)(int actor, const char *line);
    void (*send_raw)(int actor, const char *bytes, size_t size);
    const char *(*hear)(int actor); // NULL once closed
    void (*hang_up)(int actor);
    void (*stop_sending)(int actor);
    void (*restart)(void);
    void (*shut_down)(void);
    void (*end)(void);
} Stage;

enum { EVERY_BYTE = 0 };

// Each send is cut in two at that offset.
const Stage *memory_stage(size_t offset);
const Stage *real_stage(Over transport);
