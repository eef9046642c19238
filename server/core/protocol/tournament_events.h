// What a tournament's entrants and followers are told.
#pragma once

#include "server/core/tournament/tournament.h"

void tournament_events_announce(const TournamentEvent *event);
// For a session that comes after the end.
void tournament_events_finished(Session *session, Code code);

void encode_tournament(Buffer *out, const TournamentRow *row);
