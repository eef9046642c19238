// The life of games: opening one, what happens when its time comes, and freeing it.
#pragma once

#include "server/core/game/game.h"

// The set must be zeroed, and is to be freed even if this fails.
bool games_init(Games *games, Sessions *sessions, Players *players,
                void (*observer)(const GameEvent *event));
void games_free(Games *games);

// A new game needs a code that no game in the history has, and only the store can tell. So between
// ticks a pool is filled with codes that have been asked about.
void games_refill_codes(Games *games, bool (*has_history)(void *context, const char *code),
                        void *context);

static inline bool games_have_code(const Games *games) {
    return games->free_code_count > 0;
}

Code games_take_code(Games *games); // it needs games_have_code

// A game with the owner's seat free, for seat_assign. It needs games_have_code. Unless it is
// between two people, `guest_name` names the second seat. `peer` pays for its storage, and may be
// NULL. NULL when out of memory.
Game *games_open(Games *games, const Settings *settings, SharedText *guest_name, Peer *peer);
