// What both players must agree to. One offer stands at a time.
#pragma once

#include "server/core/game/game.h"

// Makes the offer, or accepts it if it is the opponent's, or if nobody need be asked.
void offer_make(Game *game, int seat, Offer offer);

// Refuses the opponent's standing offer.
void offer_decline(Game *game, int seat);
