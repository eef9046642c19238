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
