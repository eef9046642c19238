// Deadlines in a binary heap. Room is reserved in advance, so setting one never fails.
#pragma once

#include "common/util/util.h"

// Lives inside the thing that it times. A zeroed Timer is not set.
typedef struct {
    uint32_t position;
} Timer;

typedef struct {
    int64_t deadline_ms;
    Timer *timer;
} TimerSlot;

// Slots count from 1, so that the children of slot i are 2i and 2i + 1.
typedef struct {
    TimerSlot *slots;
    size_t count;
    size_t capacity;
} Timers;

bool timers_reserve(Timers *timers, size_t count);

// A deadline of NEVER unsets the timer.
void timers_set(Timers *timers, Timer *timer, int64_t deadline_ms);
int64_t timers_earliest_ms(const Timers *timers);

// Unsets and returns the earliest timer, if it is due.
Timer *timers_take_due(Timers *timers, int64_t now_ms);
