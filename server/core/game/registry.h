// Finds live games: by code, by token, by their terms, and in lists.
//
// Where a game is indexed follows from its state alone. Nothing else edits these tables: it changes
// the game, and the transaction has it reindexed.
#pragma once

#include "common/util/hash_table.h"
#include "server/core/session/session.h"

typedef struct Game Game;
typedef TAILQ_HEAD(GameList, Game) GameList;

// The registry's part of each game.
typedef struct {
    HashNode by_code;
    HashNode by_terms;
    HashNode by_token[SEATS];
    GameList *list;
    TAILQ_ENTRY(Game) in_list;
    TAILQ_ENTRY(Game) of_peer; // while it is expendable
    bool is_held;
} RegistryLinks;

typedef struct {
    HashTable by_code;
    HashTable by_token;
    HashTable by_terms;  // quick-match games that can be joined
    GameList open;       // the same games, oldest first
    GameList running;    // quick-match games that have begun
    GameList expendable; // games that never began and that nobody is connected to, oldest first
    size_t held_count;   // games with no player connected
} Registry;

bool registry_init(Registry *registry, uint64_t seed);
void registry_free(Registry *registry, void (*free_game)(Game *game));
void registry_reindex(Registry *registry, Game *game);

static inline size_t registry_game_count(const Registry *registry) {
    return registry->by_code.count;
}

Game *registry_find_code(const Registry *registry, Code code);
Game *registry_find_token(const Registry *registry, const TokenHash *token, int *seat);

// The oldest waiting game on the same terms whose owner is still there, and is not the seeker.
Game *registry_find_match(const Registry *registry, const Settings *settings,
                          const Session *seeker);
