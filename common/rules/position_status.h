// What can be said of any arrangement of marks, whether or not a game could produce it.
#pragma once

#include "common/rules/board.h"

typedef enum { REACHABLE, UNREACHABLE_COUNTS, UNREACHABLE_PLAYED_ON } Reachability;

typedef struct {
    PlayState play_state;
    int x_count;
    int o_count;
    Reachability reachability;
} PositionStatus;

// Fails when both players have a line: such a board has no status.
bool position_status_of(const Board *board, PositionStatus *judged, Problem *problem);

// Returns why no game produces the board, as a clause to follow "because".
const char *reachability_explained(Reachability reachability);
