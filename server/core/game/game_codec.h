// A game as an entry of the journal, and back. docs/storage.md gives the layout.
#pragma once

#include "server/core/game/game.h"

void game_store(Record *record, Journal *journal);

// Brings a game back with both players away. Its moves are replayed through the rules, so an entry
// that no play could have produced is refused.
RestoreResult game_restore(Games *games, const Entry *entry, uint64_t sequence,
                           const PlayerSource *source);
