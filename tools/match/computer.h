// The engine as a player. It thinks on a thread, so that the other rounds go on.
#pragma once

#include <event2/event.h>

#include "common/rules/search.h"

typedef struct Computer Computer;

// Returns NULL when out of memory. The loop is woken when a move is ready.
Computer *computer_new(struct event_base *base, int think_ms);
void computer_stop(Computer *computer); // drops any move that has not been taken

void computer_ask(Computer *computer, const Board *board, Level level, uint64_t seed);
// Returns the move once, and NO_CELL until then.
int computer_take_move(Computer *computer);
