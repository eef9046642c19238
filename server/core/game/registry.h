// Finds live games: by code, by token, by player, by their terms, and in lists.
//
// Where a game is indexed follows from its state alone. Nothing else edits these tables: it changes
// the game, and the transaction has it reindexed.
#pragma once

#include "server/core/session/session.h"

typedef struct Game Game;
typedef TAILQ_HEAD(GameList, Game) GameList;

typedef enum ONE_BYTE {
    GAMES_UNLISTED,
    GAMES_OPEN,    // quick-match games that can be joined, oldest first
    GAMES_RUNNING, // quick-match games that have begun

    // These have no player connected, and may be closed to make room. The longest idle is first.
    GAMES_INVITATIONS,
    GAMES_HOLDS,
    GAME_LISTS,
} GameListId;

// The registry's part of each game.
typedef struct {
    HashNode by_code;
    HashNode by_terms;
    HashNode by_token[SEATS];
    LIST_ENTRY(Game) of_player[SEATS]; // only the first, if one player holds both seats
    TAILQ_ENTRY(Game) in_list;
    TAILQ_ENTRY(Game) of_peer; // while it is in GAMES_INVITATIONS or GAMES_HOLDS
    GameListId list;
    bool is_unattended;
    bool is_of_player[SEATS];
} RegistryLinks;

typedef struct {
    HashTable by_code;
    HashTable by_token;
    HashTable by_terms; // quick-match games that can be joined, and challenges by their invitee
    GameList lists[GAME_LISTS];
    size_t held_count; // games with no player connected
} Registry;

void registry_init(Registry *registry, uint64_t seed);
void registry_free(Registry *registry); // with its games
void registry_reindex(Registry *registry, Game *game);

static inline size_t registry_game_count(const Registry *registry) {
    return registry->by_code.count;
}

Game *registry_find_code(const Registry *registry, Code code);
Game *registry_find_token(const Registry *registry, const TokenHash *token, int *seat);

// Walks the games in which a player held a seat when this command began. Pass NULL to start.
Game *player_next_game(const Player *player, const Game *previous);

// The oldest waiting game on the same terms whose owner is still there, and is not the seeker.
// A rated one is not matched with its own player.
Game *registry_find_match(const Registry *registry, const Settings *settings, const Session *seeker,
                          const Player *player);

// Walks the challenges that waited for that player when this command began. Pass NULL to start.
Game *registry_next_challenge(const Registry *registry, PlayerId invitee, const Game *previous);
