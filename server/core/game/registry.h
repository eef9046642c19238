// Finds games: by code, by token, by their terms, and by their next deadline.
//
// Where a game is filed follows from its state alone. Nothing else edits these tables: it changes
// the game and has it refiled.
#pragma once

#include "server/core/game/game.h"

typedef struct {
    HashTable by_code;
    HashTable by_token;
    HashTable by_terms; // quick-match games that can be joined
    GameQueue open;     // the same games, oldest first
    GameQueue running;  // quick-match games that have begun
    GameQueue forsaken; // games that never began and that nobody is connected to, oldest first
    Timers timers;
    size_t held_count; // games with no player connected
} Lobby;

bool registry_init(Lobby *lobby, uint64_t seed);
void registry_free(Lobby *lobby);

// Makes room for one more game.
bool registry_reserve(Lobby *lobby);
void registry_refile(Lobby *lobby, Game *game);

static inline size_t registry_game_count(const Lobby *lobby) {
    return lobby->by_code.count;
}

Game *registry_find_code(const Lobby *lobby, Code code);
Game *registry_find_token(const Lobby *lobby, const TokenHash *token, int *player);

// The oldest waiting game on the same terms whose owner is still there, and is not the seeker.
Game *registry_find_match(const Lobby *lobby, const Settings *settings, const Session *seeker);
