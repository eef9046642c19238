// What this turn has done to games: the journal to store, and the means to undo it all.
//
// The arrays are fixed, so neither storing nor undoing can run out of memory. A turn that fills
// them ends early, and the next one carries on.
#pragma once

#include "server/core/game/registry.h"

enum {
    MAX_TOUCHED_GAMES = 256,
    MAX_JOURNAL_GAMES = 2 * MAX_TOUCHED_GAMES,
};

typedef struct {
    Game *game;
    GameState before;
} Undo;

typedef struct {
    GameQueue by_age; // every stored game, the one with the oldest entry first
    uint64_t sequence;
    uint64_t last_round_id;

    Undo undo[MAX_TOUCHED_GAMES];
    size_t undo_count;
    Game *unfiled[4]; // touched by the current command or timer
    size_t unfiled_count;
    RoundRecord rounds[MAX_TOUCHED_GAMES];
    size_t round_count;
    const GameRecord *entries[MAX_JOURNAL_GAMES];
    Journal journal;
} Changes;

void changes_init(Changes *changes);
void changes_free(Changes *changes);

// Whether one more command or timer can run.
bool changes_have_room(const Changes *changes);

// Must come before any change to a game's state or players.
void changes_touch(Changes *changes, Game *game);

// Takes over a game that is new in this turn.
void changes_adopt(Changes *changes, Game *game);

// Puts the round that just ended into the history.
void changes_add_round(Changes *changes, Game *game);

// Must follow each command or timer.
void changes_refile(Changes *changes, Lobby *lobby);

const Journal *changes_journal(Changes *changes, size_t live_games);
void changes_commit(Changes *changes);

// Sessions must be rolled back first.
void changes_roll_back(Changes *changes, Lobby *lobby);
void changes_reap(Changes *changes);

// Notes that the game's latest entry is in that journal. 0 means that it needs none.
void changes_set_stored(Changes *changes, Game *game, uint64_t sequence);
