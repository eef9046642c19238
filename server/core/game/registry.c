#include "server/core/game/seats.h"

void registry_init(Registry *registry, uint64_t seed) {
    for (int list = 0; list < GAME_LISTS; list++)
        TAILQ_INIT(&registry->lists[list]);
    hash_table_init(&registry->by_code, seed);
    hash_table_init(&registry->by_token, seed);
    hash_table_init(&registry->by_terms, seed);
}

static void free_game(HashNode *node) {
    game_free(CONTAINER_OF(node, Game, links.by_code));
}

void registry_free(Registry *registry) {
    hash_table_free(&registry->by_code, free_game);
    hash_table_free(&registry->by_token, NULL);
    hash_table_free(&registry->by_terms, NULL);
}

// The lowest bit is the seat, which leads from a node back to its game. The next bit is always set,
// so that the key is never NO_KEY.
static uint64_t token_key(const TokenHash *token, int seat) {
    uint64_t key = 0;
    memcpy(&key, token->bytes, sizeof key);
    return key << 2 | 2 | (uint64_t)seat;
}

static uint64_t terms_key(const Settings *settings) {
    enum { CLOCK_BITS = 17 };
    static_assert(MAX_CLOCK_S < 1 << CLOCK_BITS && RULES_KEY_BITS + 2 * CLOCK_BITS < 63,
                  "the terms must not overlap");
    uint64_t key = rules_key(settings->rules);
    key = key << CLOCK_BITS | (uint64_t)settings->clock.base_s;
    key = key << CLOCK_BITS | (uint64_t)settings->clock.increment_s;
    return key << 1 | settings->is_rated;
}

static uint64_t invitee_key(PlayerId id) {
    return UINT64_C(1) << 63 | id;
}

static GameListId list_for(const Game *game) {
    if (game->state.is_closed) return GAMES_UNLISTED;
    const bool is_waiting = game_series(game)->phase == PHASE_WAITING;
    if (game->links.is_unattended && is_waiting) return GAMES_INVITATIONS;
    if (game->links.is_unattended && game_is_held(game)) return GAMES_HOLDS;
    if (game->settings.opponent != VS_ANYONE) return GAMES_UNLISTED;
    return is_waiting ? GAMES_OPEN : GAMES_RUNNING;
}

static bool is_expendable(GameListId list) {
    return list == GAMES_INVITATIONS || list == GAMES_HOLDS;
}

// A player may have thousands of games, so they are in a linked list, where removal takes constant
// time. `player` is NULL to take the game out.
static void file_under_player(Game *game, int seat, Player *player) {
    RegistryLinks *links = &game->links;
    if (links->is_of_player[seat]) LIST_REMOVE(game, links.of_player[seat]);
    if (player) LIST_INSERT_HEAD(&player->games[seat], game, links.of_player[seat]);
    links->is_of_player[seat] = player != NULL;
}

static void move_to_list(Registry *registry, Game *game, GameListId list) {
    if (game->links.list == list) return;
    if (game->peer && is_expendable(game->links.list))
        TAILQ_REMOVE(&game->peer->expendable_games, game, links.of_peer);
    if (game->peer && is_expendable(list))
        TAILQ_INSERT_TAIL(&game->peer->expendable_games, game, links.of_peer);
    if (game->links.list != GAMES_UNLISTED)
        TAILQ_REMOVE(&registry->lists[game->links.list], game, links.in_list);
    if (list != GAMES_UNLISTED) TAILQ_INSERT_TAIL(&registry->lists[list], game, links.in_list);
    game->links.list = list;
}

void registry_reindex(Registry *registry, Game *game) {
    RegistryLinks *links = &game->links;
    const bool is_live = !game->state.is_closed;

    if (links->is_unattended) {
        registry->held_count--;
        if (game->peer) game->peer->held_count--;
    }
    links->is_unattended = is_live && !game_is_pairing(game) && !game_session(game, OWNER) &&
                           !game_session(game, JOINER);
    if (links->is_unattended) {
        registry->held_count++;
        if (game->peer) game->peer->held_count++;
    }

    move_to_list(registry, game, list_for(game));
    hash_table_set(&registry->by_code, &links->by_code, is_live ? code_key(game->code) : NO_KEY);
    hash_table_set(&registry->by_terms, &links->by_terms,
                   links->list == GAMES_OPEN ? terms_key(&game->settings)
                   : game_is_challenge(game) ? invitee_key(game->settings.invitee)
                                             : NO_KEY);
    for (int seat = 0; seat < SEATS; seat++) {
        const bool has_token = is_live && game_has_person(game, seat);
        hash_table_set(&registry->by_token, &links->by_token[seat],
                       has_token ? token_key(&game->state.seats[seat].token, seat) : NO_KEY);
        Player *player = game->state.seats[seat].player;
        file_under_player(game, seat,
                          is_live && game_seat_of(game, player) == seat ? player : NULL);
    }
}

Game *registry_find_code(const Registry *registry, Code code) {
    HashNode *node = hash_table_find(&registry->by_code, code_key(code));
    return node ? CONTAINER_OF(node, Game, links.by_code) : NULL;
}

Game *registry_find_token(const Registry *registry, const TokenHash *token, int *seat) {
    for (*seat = 0; *seat < SEATS; ++*seat) {
        HashNode *node = hash_table_find(&registry->by_token, token_key(token, *seat));
        for (; node; node = hash_table_find_next(node)) {
            Game *game = CONTAINER_OF(node - *seat, Game, links.by_token);
            if (token_hashes_match(&game->state.seats[*seat].token, token)) return game;
        }
    }
    return NULL;
}

// First the games in which they are the owner, and then those that they have joined. A
// game keeps its owner for good, so the owner tells which list the previous one is in.
Game *player_next_game(const Player *player, const Game *previous) {
    if (previous && previous->state.seats[OWNER].player != player)
        return LIST_NEXT(previous, links.of_player[JOINER]);
    Game *next =
        previous ? LIST_NEXT(previous, links.of_player[OWNER]) : LIST_FIRST(&player->games[OWNER]);
    return next ? next : LIST_FIRST(&player->games[JOINER]);
}

Game *registry_find_match(const Registry *registry, const Settings *settings, const Session *seeker,
                          const Player *player) {
    Game *oldest = NULL;
    HashNode *node = hash_table_find(&registry->by_terms, terms_key(settings));
    for (; node; node = hash_table_find_next(node)) {
        Game *game = CONTAINER_OF(node, Game, links.by_terms);
        const Session *owner = game_session(game, OWNER);
        if (owner == seeker || !session_is_present(owner)) continue;
        if (settings->is_rated && game->state.seats[OWNER].player == player) continue;
        if (!oldest || game->serial < oldest->serial) oldest = game;
    }
    return oldest;
}

Game *registry_next_challenge(const Registry *registry, PlayerId invitee, const Game *previous) {
    HashNode *node = previous ? hash_table_find_next(&previous->links.by_terms)
                              : hash_table_find(&registry->by_terms, invitee_key(invitee));
    return node ? CONTAINER_OF(node, Game, links.by_terms) : NULL;
}
