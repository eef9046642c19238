// Rounds, and the offers that both players must agree to. Only one offer stands at a time. The
// caller has checked that each step is allowed.
#pragma once

#include "server/core/game/game.h"

// Starts the next round. Before the first one, it decides who plays X.
void round_start(Game *game);

// Starts the first round, or an agreed rematch, if both players are there.
void round_start_when_ready(Game *game);

// `mover` is the session that made the move, or NULL.
void round_play(Game *game, int cell, Session *mover);

void round_forfeit(Game *game, int loser, Reason reason);

// Scores the next round as lost by that seat, without its being played. It is not rated.
void round_forfeit_unplayed(Game *game, int loser);

// Makes the offer, or accepts it if it is the opponent's, or if nobody need be asked.
void offer_make(Game *game, int seat, Offer offer);

// Refuses the standing offer, or withdraws it if it is that seat's own.
void offer_decline(Game *game, int seat);

// Whether offer_make with OFFER_UNDO would have a move to take back.
bool offer_can_undo(const Game *game, int seat);
