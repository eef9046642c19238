#include "server/core/txn/timers.h"

bool timers_reserve(Timers *timers, size_t count) {
    if (count < timers->capacity) return true;
    const size_t capacity = 2 * count + 1;
    TimerSlot *slots = realloc(timers->slots, capacity * sizeof *slots);
    if (!slots) return false;
    timers->slots = slots;
    timers->capacity = capacity;
    return true;
}

static void put(Timers *timers, size_t position, TimerSlot slot) {
    timers->slots[position] = slot;
    slot.timer->position = (uint32_t)position;
}

// Moves a hole up or down the heap until the slot belongs there.
static void settle(Timers *timers, size_t hole, TimerSlot slot) {
    const TimerSlot *slots = timers->slots;
    for (; hole > 1 && slots[hole / 2].deadline_ms > slot.deadline_ms; hole /= 2)
        put(timers, hole, slots[hole / 2]);
    for (size_t child = 2 * hole; child <= timers->count; hole = child, child *= 2) {
        if (child < timers->count && slots[child + 1].deadline_ms < slots[child].deadline_ms)
            child++;
        if (slots[child].deadline_ms >= slot.deadline_ms) break;
        put(timers, hole, slots[child]);
    }
    put(timers, hole, slot);
}

void timers_set(Timers *timers, Timer *timer, int64_t deadline_ms) {
    const size_t position = timer->position;
    if (deadline_ms != NEVER) {
        settle(timers, position ? position : ++timers->count, (TimerSlot){deadline_ms, timer});
    } else if (position) {
        const TimerSlot last = timers->slots[timers->count--];
        timer->position = 0;
        if (last.timer != timer) settle(timers, position, last);
    }
}

int64_t timers_earliest_ms(const Timers *timers) {
    return timers->count > 0 ? timers->slots[1].deadline_ms : NEVER;
}

Timer *timers_take_due(Timers *timers, int64_t now_ms) {
    if (timers_earliest_ms(timers) > now_ms) return NULL;
    Timer *timer = timers->slots[1].timer;
    timers_set(timers, timer, NEVER);
    return timer;
}
