// Opening games, running their timers, and freeing them.
#pragma once

#include "server/core/game/game.h"

void games_init(Games *games, Sessions *sessions, Players *players,
                void (*observer)(const GameEvent *event));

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

// computer.c: the computer as a player: it starts a search when it owes a move, and plays the
// result. When computer_act next has something to do, or NEVER.
int64_t computer_deadline_ms(const Game *game);
void computer_act(Game *game);

// At the end of a tick: cancels a search that nobody waits for any more.
void computer_drop_stale_job(Game *game);

// game_codec.c: a game as an entry of the journal, and back. docs/storage.md gives the layout.
void game_store(Record *record, Journal *journal);

// Brings a game back with both players away. Its moves are replayed through the rules, so an entry
// that no play could have produced is refused.
RestoreResult game_restore(Games *games, const Entry *entry, uint64_t sequence,
                           const PlayerSource *source);
