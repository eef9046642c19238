// How long a seat waits for its player, and when the other player need wait no longer.
#pragma once

#include "server/core/game/game.h"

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
