// What both players must agree to. One offer stands at a time.
#pragma once

#include "server/core/game/game.h"

// Makes the offer, or accepts it if it is the opponent's, or if nobody need be asked.
void offer_make(Game *game, int seat, Offer offer);

// Refuses the standing offer, or withdraws it if it is that seat's own.
void offer_decline(Game *game, int seat);

// Whether offer_make with OFFER_UNDO would have a move to take back.
bool offer_can_undo(const Game *game, int seat);
