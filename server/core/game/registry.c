#include "server/core/game/registry.h"

#include <openssl/crypto.h>

#include "server/core/session/session.h"

bool registry_init(Lobby *lobby, uint64_t seed) {
    TAILQ_INIT(&lobby->open);
    TAILQ_INIT(&lobby->running);
    TAILQ_INIT(&lobby->forsaken);
    return hash_table_init(&lobby->by_code, seed) && hash_table_init(&lobby->by_token, seed) &&
           hash_table_init(&lobby->by_terms, seed);
}

void registry_free(Lobby *lobby) {
    hash_table_free(&lobby->by_code);
    hash_table_free(&lobby->by_token);
    hash_table_free(&lobby->by_terms);
    timers_free(&lobby->timers);
}

bool registry_reserve(Lobby *lobby) {
    return timers_reserve(&lobby->timers, registry_game_count(lobby) + 1);
}

static uint64_t code_key(const Code *code) {
    uint64_t key = 0;
    memcpy(&key, code->text, CODE_CHARS);
    return key;
}

// The lowest bit is the seat, which tells a node's place in its game; the next keeps the key from
// 0.
static uint64_t token_key(const TokenHash *token, int player) {
    uint64_t key = 0;
    memcpy(&key, token->bytes, sizeof key);
    return key << 2 | 2 | (uint64_t)player;
}

static uint64_t terms_key(const Settings *settings) {
    return (uint64_t)settings->n << 56 | (uint64_t)settings->k << 48 |
           (uint64_t)settings->clock.base_s << 24 | (uint64_t)settings->clock.increment_s;
}

static GameQueue *shelf_for(Lobby *lobby, const Game *game) {
    if (game->state.record.is_closed) return NULL;
    const bool is_waiting = game_series(game)->phase == PHASE_WAITING;
    if (is_waiting && game->is_held) return &lobby->forsaken;
    if (game_settings(game)->opponent != VS_ANYONE) return NULL;
    return is_waiting ? &lobby->open : &lobby->running;
}

static void shelve(Game *game, GameQueue *shelf) {
    if (game->shelf == shelf) return;
    if (game->shelf) TAILQ_REMOVE(game->shelf, game, on_shelf);
    if (shelf) TAILQ_INSERT_TAIL(shelf, game, on_shelf);
    game->shelf = shelf;
}

void registry_refile(Lobby *lobby, Game *game) {
    const GameRecord *record = &game->state.record;
    const bool is_live = !record->is_closed;

    lobby->held_count -= game->is_held;
    game->is_held = is_live && !game->players[OWNER] && !game->players[GUEST];
    lobby->held_count += game->is_held;

    shelve(game, shelf_for(lobby, game));
    hash_table_set(&lobby->by_code, &game->by_code, is_live ? code_key(&record->code) : NO_KEY);
    hash_table_set(&lobby->by_terms, &game->by_terms,
                   game->shelf == &lobby->open ? terms_key(&record->settings) : NO_KEY);
    for (int player = 0; player < SEATS; player++) {
        const bool has_token = is_live && game_has_person(game, player);
        hash_table_set(&lobby->by_token, &game->by_token[player],
                       has_token ? token_key(&record->seats[player].token, player) : NO_KEY);
    }
    timers_set(&lobby->timers, &game->timer, game_deadline_ms(game));
}

Game *registry_find_code(const Lobby *lobby, Code code) {
    HashNode *node = hash_table_find(&lobby->by_code, code_key(&code));
    return node ? CONTAINER_OF(node, Game, by_code) : NULL;
}

Game *registry_find_token(const Lobby *lobby, const TokenHash *token, int *player) {
    for (*player = 0; *player < SEATS; ++*player) {
        HashNode *node = hash_table_find(&lobby->by_token, token_key(token, *player));
        for (; node; node = hash_table_find_next(node)) {
            Game *game = CONTAINER_OF(node - *player, Game, by_token);
            const TokenHash *held = &game->state.record.seats[*player].token;
            if (CRYPTO_memcmp(held, token, sizeof *token) == 0) return game;
        }
    }
    return NULL;
}

Game *registry_find_match(const Lobby *lobby, const Settings *settings, const Session *seeker) {
    Game *oldest = NULL;
    HashNode *node = hash_table_find(&lobby->by_terms, terms_key(settings));
    for (; node; node = hash_table_find_next(node)) {
        Game *game = CONTAINER_OF(node, Game, by_terms);
        if (game->players[OWNER] == seeker || !session_is_present(game->players[OWNER])) continue;
        if (!oldest || game->state.record.serial < oldest->state.record.serial) oldest = game;
    }
    return oldest;
}
