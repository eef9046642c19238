// Who hears what after a game has changed. Each event is followed by its help text for people.
#pragma once

#include "server/core/game/chat.h"
#include "server/core/tournament/tournament.h"

// The games' observer.
void events_announce(const GameEvent *event);

// Sends START again, for a session that has come back to a running round.
void events_repeat_start(Session *session);
void events_say(const Session *speaker, const ChatMessage *message);

// Says BYE (unless the reason is NULL), holds the session's seat, and runs no more of its commands.
void events_dismiss(Session *session, const char *reason);

void tournament_events_announce(const TournamentEvent *event);
// For a session that comes after the end.
void tournament_events_finished(Session *session, Code code);

void encode_tournament(Buffer *out, const TournamentRow *row);
