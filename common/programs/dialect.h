// What each kind of program is told, and how its answers are read. There is no I/O here.
#pragma once

#include "common/programs/spec.h"
#include "common/rules/series.h"

// A request for a move.
typedef struct {
    const Board *board;
    Moves moves;
    int64_t move_ms;
    int64_t clock_ms; // for the whole round; 0 with no clock
    int64_t left_ms;
    uint64_t seed; // for the order of a CodinGame program's legal cells
} Turn;

// Zeroed, but for its kind, when the program starts.
typedef struct {
    ProgramKind kind;
    bool is_ready;   // a Gomocup program has answered START
    int known_moves; // how many of the round's moves the program knows
} Dialect;

typedef enum { HEARD_NOTHING, HEARD_REMARK, HEARD_READY, HEARD_MOVE, HEARD_NONSENSE } Heard;

// Each adds what to send to `out`. dialect_ask fails if the program cannot be told of the turn.
bool dialect_ask(Dialect *dialect, const Turn *turn, Buffer *out, Problem *problem);
// Sets `cell` for a legal move, and `problem` to a clause such as "said 'x' in place of a move".
Heard dialect_hear(Dialect *dialect, const Turn *turn, const char *line, Buffer *out, int *cell,
                   Problem *problem);
