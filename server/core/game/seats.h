// Who sits in a game, which session speaks for them, and what becomes of a seat that is left.
#pragma once

#include "server/core/game/game.h"

// Gives a free seat to whoever holds the token, and to the player unless that is NULL. They count
// as away until a session is attached. In a rated game the player must have a rating for it.
void seat_assign(Game *game, int seat, SharedText *name, Player *player, const TokenHash *token);

// At one keyboard, a second seat with the same name is renamed too.
void seat_rename(Game *game, int seat, SharedText *name, Session *renamer);

// Renames the player, and every seat that they hold.
void seats_rename_player(Player *player, SharedText *name, Session *renamer);

// Puts a session that is in no game into an assigned seat, or with WATCHER among the watchers.
void seat_attach(Game *game, int seat, Session *session);

// Takes the session out of its game, if it is in one, and tells nobody.
void seat_detach(Session *session);

// The session steps away, by choice or because its connection is gone. Its seat is held for it.
void seat_drop(Session *session, bool is_adjourning);

// The session gives up its seat for good, or stops watching. In a tournament it only resigns the
// round.
void seat_leave(Session *session);

// Closes the game because that seat's player has resigned or never came back. REASON_NONE leaves
// the round unscored. Before the first round, vacating the JOINER seat of an open invitation only
// frees it.
void seat_vacate(Game *game, int seat, Reason reason);

// The seat that acts when this session does: at one keyboard, the side to move.
int seat_acting(const Session *session);

// holds.c: how long a seat waits for its player, and when the other player need wait no longer.

// Whether the game's hold= option applies. It does not if either player is a guest, because a guest
// has no list of games in which to find it again days later.
bool game_is_held(const Game *game);

// When the hold on an absent player's seat ends: as a game time, or in seconds from now.
int64_t hold_ends_ms(const Game *game, int seat);
int64_t hold_seconds_left(const Game *game, int seat);

// In game time: when the connected player in that seat may claim the round, or NEVER.
int64_t hold_claim_ms(const Game *game, int seat);

// If the player has too many held games, this closes the stalest one other than `kept`.
void holds_trim(Player *player, const Game *kept);
