// One pairing of a tournament: a game whose players the server seats, and whose rounds it starts.
#pragma once

#include "server/core/tournament/tournament.h"

// Whether the entrant is seated in their running round, or could be seated in a new one.
bool entrant_is_present(const Entrant *entrant);

static inline bool entrant_forfeits(const Entrant *entrant) {
    return entrant->is_absent || entrant->has_withdrawn;
}

// Opens a pairing, which ends at once if either entrant forfeits. games_have_code must be true.
// Returns false when out of memory.
bool pairing_open(Tournament *tournament, int x_slot, int o_slot);
// Starts its next round, or closes it, if the time has come. Returns when to try again, or NEVER.
int64_t pairing_advance(Tournament *tournament, Game *game);
// Closes the pairing without scoring its running or remaining rounds.
void pairing_close(Tournament *tournament, Game *game);

// Call this for every event of a tournament's game.
void pairing_on_game_event(Tournaments *tournaments, const GameEvent *event);
