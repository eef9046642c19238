// How sessions enter and leave games, and what becomes of a seat whose connection is lost.
#pragma once

#include "server/core/world.h"

// The session must be in no game. It takes a seat that is already its own, or starts watching.
void seating_enter(Core *core, Session *session, Game *game, Role role);

// Gives up the seat for good, or stops watching.
void seating_leave(Core *core, Session *session);

// Starts the time for which an absent player's seat is held.
void seating_hold(const Core *core, Game *game, int player);

// Ends the series, as a player resigned it or never came back.
void seating_vacate(Core *core, Game *game, int player, Reason reason);

// Says BYE (unless the reason is NULL) and runs no more of the session's commands. Its seat is
// held.
void seating_dismiss(Core *core, Session *session, const char *reason);

// Takes the session out of its game, and tells nobody.
void seating_detach(Core *core, Session *session);

// The player who acts when this session does: at one keyboard, the side to move.
int seating_actor(const Session *session);
