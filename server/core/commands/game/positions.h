// The position that a command asks about: "[marks] [k=K]".
#pragma once

#include "server/core/protocol/call.h"

typedef struct {
    const Board *board;
    Board *typed;      // the same board if it was read from marks: the caller frees it
    const Game *game;  // set if it is the board of the session's game
    const char *marks; // as typed, if they were in this command
    PositionStatus judged;
} Position;

bool call_needs_position(Call *call, Position *position);
