// Players: a public id, a name and a secret key, with a rating for each board.
//
// The problem. There may be millions, so they cannot all be in memory. But a round must change its
// players' ratings in its own tick, without waiting for the database.
//
// The way. The store has them all, and the core caches those that a session or a seat refers to.
// While a player is cached, the cache is the truth. LOGIN reads a player with a job, on another
// thread, so what it brings back may be out of date: players_is_stale says when to read again.
#pragma once

#include "server/core/context/shared_text.h"
#include "server/core/player/sanctions.h"

typedef struct Player Player;

typedef struct PlayerRating {
    Record record;
    Rating state;
    Player *player;
    Rules rules;
    struct PlayerRating *next;
} PlayerRating;

enum { REFUSAL_MINUTES = 10, KEPT_REFUSALS = 256 };

// A challenge that was declined, so that nobody can be pestered. A restart forgets it.
typedef struct {
    PlayerId challenger;
    int64_t until_ms;
} Refusal;

// All that a rollback must put back.
typedef struct {
    SharedText *name;
    Account account;
    uint32_t key_epoch; // a login lasts until this changes
    uint32_t refusal_count;
} PlayerState;

struct Player {
    Record record;
    PlayerState state;
    PlayerId id;
    HashNode by_id;
    size_t references;
    PlayerRating *ratings;
    Refusal *refusals;              // a ring of the latest ones, or NULL
    LIST_HEAD(, Game) games[SEATS]; // by the seat that they hold; owned by game/registry.c
    uint32_t closed_count;          // of its series, since it was cached
    bool was_changed;               // since it was cached
};

enum { EVICTION_BUCKETS = 64, KEY_BUCKETS = 256 };

typedef struct {
    RecordKind kind;
    RecordKind rating_kind;
    Context *context;
    HashTable by_id;
    Sanctions sanctions;
    PlayerId last_id;
    uint64_t eviction_count; // of players that had changed
    uint64_t
        evicted_at[EVICTION_BUCKETS]; // by id modulo this size: eviction_count at the latest one
    uint32_t keys_set[KEY_BUCKETS];   // how many by REKEY, by the first byte of their hash
} Players;

void players_init(Players *players, Context *context);
void players_free(Players *players);

// Returns NULL if the player is not cached.
Player *players_find(const Players *players, PlayerId id);

// Both give the caller a reference, or NULL when out of memory. The second is for a player who is
// not cached.
Player *players_register(Players *players, SharedText *name, const TokenHash *key);
Player *players_load(Players *players, const PlayerQuery *found);

// At start-up: gives a reference, or NULL for a player who is missing. False when out of memory.
bool players_restore(Players *players, PlayerId id, const PlayerSource *source, Player **player);
// Whether the player is not cached, and may have changed since eviction_count had that value.
bool players_is_stale(const Players *players, PlayerId id, uint64_t eviction_count);

// These three accept NULL.
Player *player_retain(Player *player);
void player_release(Player *player);

static inline PlayerId player_id(const Player *player) {
    return player ? player->id : NO_PLAYER;
}

// Call this before changing the player's state. It also has the player stored.
PlayerState *player_change(Player *player);

// These two only add a row for the store.
void player_set_roster_id(const Player *player, const RosterId *roster_id);
void player_rewrite_history(const Player *player); // puts their new name in old rounds

bool player_refuse(Player *player, PlayerId challenger); // false when out of memory
// When the latest refusal of that challenger lapses, or of anybody with NO_PLAYER; or 0.
int64_t player_refuses_until_ms(const Player *player, PlayerId challenger);

// Starts a new rating if there is none for those rules. NULL when out of memory.
PlayerRating *player_rating(Player *player, Rules rules);

// `score` is the first one's: 1, 0.5 or 0.
void player_rate_round(PlayerRating *first, PlayerRating *second, double score);
