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
// Sends the review's next question, if one is due. Call this on every pass of the event loop.
void study_update(Study *study, const Board *board, const Moves *moves, int shown_ply);
