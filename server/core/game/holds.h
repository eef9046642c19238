// How long a seat waits for its player, and when the other player need wait no longer.
#pragma once

#include "server/core/game/game.h"

// Whether the game's hold applies. With a guest in it, it does not: a guest cannot list their
// games, and an older client could do nothing but wait.
bool game_is_held(const Game *game);

// In game time, for a seat whose player is away.
int64_t hold_ends_ms(const Game *game, int seat);
int64_t hold_seconds_left(const Game *game, int seat);

// In game time: when the connected player in that seat may claim the round, or NEVER.
int64_t hold_claim_ms(const Game *game, int seat);

// If the player has more holds than is allowed, closes the stalest but for that one.
void holds_trim(Player *player, const Game *kept);
