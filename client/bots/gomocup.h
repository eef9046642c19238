// A program that speaks the Gomocup protocol on its standard input and output. There a cell is
// x,y, with x the column.
#pragma once

#include <event2/event.h>
#include <sys/types.h>

#include "common/files/lines.h"
#include "common/rules/series.h"
#include "common/util/problem.h"

// A zeroed one is not running.
typedef struct {
    pid_t pid;
    int input; // our end of the pipe to the program's standard input
    int output;
    struct event *readable;
    Lines lines;
    int n;
    bool has_started; // it has answered START
    int known_moves;  // how many of the round's moves it knows
} Gomocup;

// What the program may spend. With no clock, `match_ms` is 0.
typedef struct {
    int64_t move_ms;
    int64_t match_ms;
    int64_t left_ms;
} TimeLimits;

typedef enum { GOMOCUP_THINKS, GOMOCUP_MOVES, GOMOCUP_FAILS } GomocupResult;

// Runs the command in a shell, for one round.
bool gomocup_start(Gomocup *program, struct event_base *base, const char *command, int n, int k,
                   Problem *problem);
// Ends the program, and any processes that it started.
void gomocup_stop(Gomocup *program);

// Asks for a move. `moves` must begin with the moves that the program already knows.
void gomocup_ask(Gomocup *program, const Moves *moves, TimeLimits limits);
// Reads the program's output so far, and copies its messages to standard error. The cell that it
// returns is on the board, but may be occupied.
GomocupResult gomocup_poll(Gomocup *program, int *cell, Problem *problem);
