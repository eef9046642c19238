// The review of the round on the replay page. It sends REVIEW to a server inside this process, so
// it holds up nothing on the game's connection, and works when that has closed.
#pragma once

#include "client/link/link.h"
#include "common/rules/review.h"

// A zeroed Study is off.
typedef struct {
    Link *link;
    Review round;
    Review attempt;      // the round up to a move, and then another move that the player has tried
    Review *awaited;     // one of those two, or NULL
    bool is_ready;       // `round` has been judged
    bool opens_on_worst; // once it is ready
    bool hides_best;     // so that the player can look for it
    int line_length;     // the moves of the better line that are on the board
} Study;

bool study_start(Study *study, struct event_base *base, Problem *problem);
void study_stop(Study *study);

// Has that round judged, unless it has been. Call this on every pass of the event loop.
void study_update(Study *study, Rules rules, const Moves *moves, Status result);

// Has a legal cell judged in place of the round's move at that ply.
void study_try(Study *study, int ply, int cell);

// Takes the tried move, or the better line, off the board.
void study_return(Study *study);

// The moves that lead to the tried move or along the better line, from an empty board.
Moves study_side_line(const Study *study, int ply);
