// Opening games, running their timers, and freeing them.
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

Code games_take_code(Games *games); // games_have_code must be true

// Opens a game whose owner's seat is free, for seat_assign. games_have_code must be true. Unless
// the game is between two people, `joiner_name` names the second seat. `peer` pays for its storage,
// and may be NULL. Returns NULL when out of memory.
Game *games_open(Games *games, const Settings *settings, SharedText *joiner_name, Peer *peer);
