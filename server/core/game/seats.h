// Who sits in a game, which session speaks for them, and what becomes of a seat that is left.
#pragma once

#include "server/core/game/game.h"

// Gives a free seat to whoever holds the token. They count as away until a session is attached.
void seat_assign(Game *game, int seat, SharedText *name, const TokenHash *token);

// Puts a session that is in no game into an assigned seat, or with WATCHER among the watchers.
void seat_attach(Game *game, int seat, Session *session);

// Takes the session out of its game, if it is in one, and tells nobody.
void seat_detach(Session *session);

// The session's connection is gone: its seat is held for it.
void seat_drop(Session *session);

// Starts the time for which an absent player's seat is held.
void seat_hold(Game *game, int seat);

// The session gives up its seat for good, or stops watching.
void seat_leave(Session *session);

// Ends the series, as a player resigned it or never came back.
void seat_vacate(Game *game, int seat, Reason reason);

// The seat that acts when this session does: at one keyboard, the side to move.
int seat_acting(const Session *session);
