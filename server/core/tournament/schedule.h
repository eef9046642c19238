// Who plays whom, and when a tournament ends.
#pragma once

#include "server/core/tournament/tournament.h"

enum { OPEN_TOURNAMENT_DAYS = 30 }; // one that has not begun by then is ended

// This is a tournament's timer: it takes attendance, starts rounds and pairs entrants.
void schedule_run(Record *record);
// Ends the tournament now. Running rounds are not scored.
void schedule_finish(Tournament *tournament);

void schedule_withdraw(Tournament *tournament, Entrant *entrant);
// Withdraws the player from every tournament that they are in.
void schedule_withdraw_player(Tournaments *tournaments, const Player *player);

// Withdraws a player who is being forgotten, and ends the tournaments that only they could begin.
void schedule_forget_player(Tournaments *tournaments, const Player *player);

// pairing.c: one pairing of a tournament: a game whose players the server seats, and whose rounds
// it starts.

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
