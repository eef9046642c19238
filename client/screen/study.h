// The review of the round on the replay page. It asks an engine in this process, so it holds up
// nothing on the game's connection, and works with any server.
#pragma once

#include "client/link/link.h"
#include "client/model/review.h"

// A zeroed Study is off.
typedef struct {
    Link *link;
    Review review;
} Study;

bool study_start(Study *study, struct event_base *base, Problem *problem);
void study_stop(Study *study);
// Call it whenever the loop has turned.
void study_update(Study *study, const Board *board, const Moves *moves, int shown_ply);
