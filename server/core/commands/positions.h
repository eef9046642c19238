// The position that a command asks about: "[marks] [k=K]".
#pragma once

#include "server/core/protocol/call.h"

typedef struct {
    const Board *board;
    Board *typed;     // the same board if the command gave its marks: the caller frees it
    const Game *game; // set if it is the board of the session's game
    PositionStatus judged;
} Position;

bool call_needs_position(const Call *call, Position *position);
