// What work is charged at, so that it can be shared out fairly. The core reads no clock, so these
// are estimates, in nanoseconds of a small machine. Only their proportions matter much.
#pragma once

enum {
    COST_OF_TICK = 500000,    // a tick ends at this cost, to send output and read new input
    EXTRA_FOR_CHANGE = 20000, // is added to that for each record that the tick has changed,
    COST_OF_LONGEST_TICK = 6 * COST_OF_TICK, // up to this
    COST_OF_SLICE = 250000,                  // a session's turn ends at this cost

    COST_OF_LINE = 200,
    COST_OF_BYTE_IN = 2,
    COST_OF_BYTE_OUT = 3,
    COST_OF_WRITE = 6000,  // a system call for each session that is touched
    COST_OF_CHANGE = 2000, // of a record, which is then stored
    COST_OF_VISIT = 50,    // to one item of a list in memory
    COST_OF_ROW = 4000,
    COST_OF_GAME = 10000, // its code is looked up in the history
    COST_OF_JOB = 10000,
    COST_OF_SPELLING = 10000, // comparing an unknown verb with every command
    COST_OF_LOG_LINE = 2000,
};
