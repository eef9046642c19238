// One pairing of a tournament: a game whose players the server seats, and whose rounds it starts.
#pragma once

#include "server/core/tournament/tournament.h"

// Whether they could play now: in their running round, or in one that began.
bool entrant_is_present(const Entrant *entrant);

static inline bool entrant_forfeits(const Entrant *entrant) {
    return entrant->is_absent || entrant->has_withdrawn;
}

// It needs games_have_code. If either forfeits, it is over at once. False when out of memory.
bool pairing_open(Tournament *tournament, int x_slot, int o_slot);
// Starts its next round, or closes it, if the time has come. Returns when to try again, or NEVER.
int64_t pairing_advance(Tournament *tournament, Game *game);
// Whatever is left of it is not scored.
void pairing_close(Tournament *tournament, Game *game);

// For every event of a tournament's game.
void pairing_hear(Tournaments *tournaments, const GameEvent *event);
