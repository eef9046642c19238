#include "server/core/player/player.h"

#include "server/core/player/glicko.h"

static Players *players_of(const Player *player) {
    return CONTAINER_OF(player->record.kind, Players, kind);
}

static Player *player_of(Record *record) {
    return CONTAINER_OF(record, Player, record);
}

static void retain(const void *state) {
    shared_text_retain(((const PlayerState *)state)->name);
}

static void release(const void *state) {
    shared_text_release(((const PlayerState *)state)->name);
}

static void store_player(Record *record, Journal *journal) {
    const Player *player = player_of(record);
    PlayerRow row = {.id = player->id, .account = player->state.account};
    text_copy(row.name.text, sizeof row.name,
              row.account.is_forgotten ? STAND_IN_NAME : player->state.name->text);
    batch_add_row(&journal->batch, ROW_PLAYER, &row, sizeof row);
}

static void store_rating(Record *record, Journal *journal) {
    const PlayerRating *rating = CONTAINER_OF(record, PlayerRating, record);
    const RatingRow row = {rating->player->id, rating->rules, rating->state};
    batch_add_row(&journal->batch, ROW_RATING, &row, sizeof row);
}

static void player_free(HashNode *node) {
    Player *player = CONTAINER_OF(node, Player, by_id);
    free(player->refusals);
    hash_table_set(&players_of(player)->by_id, &player->by_id, NO_KEY);
    for (PlayerRating *rating = player->ratings, *next = NULL; rating; rating = next) {
        next = rating->next;
        record_free(&rating->record);
    }
    record_free(&player->record);
}

static bool is_in_transaction(const Player *player) {
    for (const PlayerRating *rating = player->ratings; rating; rating = rating->next)
        if (record_is_touched(&rating->record)) return true;
    return record_is_touched(&player->record);
}

// This is the player's timer, which is set only while nothing refers to the player.
static void evict(Record *record) {
    Player *player = player_of(record);
    Players *players = players_of(player);
    if (is_in_transaction(player)) {
        record_set_timer(record, players->context->clock.now.ms + 1);
        return;
    }
    if (player->was_changed)
        players->evicted_at[player->id % EVICTION_BUCKETS] = ++players->eviction_count;
    player_free(&player->by_id);
}

void players_init(Players *players, Context *context) {
    players->context = context;
    players->kind = (RecordKind){.txn = &context->txn,
                                 .state_offset = offsetof(Player, state),
                                 .state_size = sizeof(PlayerState),
                                 .retain = retain,
                                 .release = release,
                                 .on_timer = evict,
                                 .store = store_player};
    players->rating_kind = (RecordKind){.txn = &context->txn,
                                        .state_offset = offsetof(PlayerRating, state),
                                        .state_size = sizeof(Rating),
                                        .store = store_rating};
    hash_table_init(&players->by_id, secrets_number(&context->secrets));
    sanctions_init(&players->sanctions, context);
}

void players_free(Players *players) {
    hash_table_free(&players->by_id, player_free);
    sanctions_free(&players->sanctions);
}

Player *players_find(const Players *players, PlayerId id) {
    HashNode *node = hash_table_find(&players->by_id, id);
    return node ? CONTAINER_OF(node, Player, by_id) : NULL;
}

static Player *player_new(Players *players, PlayerId id, SharedText *name) {
    Player *player = name ? record_new(&players->kind, sizeof *player) : NULL;
    if (!player) return NULL;
    player->id = id;
    player->state.name = shared_text_retain(name);
    hash_table_set(&players->by_id, &player->by_id, id);
    return player_retain(player);
}

// A rollback need not undo this: nothing then refers to the player, and nobody has their key.
Player *players_register(Players *players, SharedText *name, const TokenHash *key) {
    Player *player = player_new(players, ++players->last_id, name);
    if (!player) return NULL;
    PlayerState *state = player_change(player);
    state->account.key = *key;
    state->account.seen_at = players->context->clock.now.unix_s;
    return player;
}

Player *players_load(Players *players, const PlayerQuery *found) {
    SharedText *name = shared_text_new(found->row.name.text);
    Player *player = player_new(players, found->row.id, name);
    shared_text_release(name);
    if (!player) return NULL;
    player->state.account = found->row.account;
    for (const RatingRow *row = found->ratings; row < found->ratings + found->rating_count; row++) {
        PlayerRating *rating = player_rating(player, row->rules);
        if (!rating) {
            player_free(&player->by_id);
            return NULL;
        }
        rating->state = row->rating;
    }
    return player;
}

bool players_restore(Players *players, PlayerId id, const PlayerSource *source, Player **player) {
    PlayerQuery query = {.head.kind = QUERY_PLAYER, .id = id};
    if (id > players->last_id) players->last_id = id; // a seat may be all that is left of a player
    *player = player_retain(players_find(players, id));
    if (!*player && source) source->find(source->context, &query);
    return !query.is_found || (*player = players_load(players, &query));
}

bool players_is_stale(const Players *players, PlayerId id, uint64_t eviction_count) {
    return !players_find(players, id) &&
           players->evicted_at[id % EVICTION_BUCKETS] > eviction_count;
}

Player *player_retain(Player *player) {
    if (player && player->references++ == 0) record_set_timer(&player->record, NEVER);
    return player;
}

void player_release(Player *player) {
    if (player && --player->references == 0)
        record_set_timer(&player->record, larger(players_of(player)->context->clock.now.ms,
                                                 player_refuses_until_ms(player, NO_PLAYER)));
}

bool player_refuse(Player *player, PlayerId challenger) {
    if (!player->refusals) player->refusals = calloc(KEPT_REFUSALS, sizeof(Refusal));
    if (!player->refusals) return false;
    record_touch(&player->record);
    player->refusals[player->state.refusal_count++ % KEPT_REFUSALS] = (Refusal){
        challenger, players_of(player)->context->clock.now.ms + (int64_t)REFUSAL_MINUTES * 60000};
    return true;
}

int64_t player_refuses_until_ms(const Player *player, PlayerId challenger) {
    const uint32_t count = player ? player->state.refusal_count : 0;
    for (uint32_t age = 1; age <= count && age <= KEPT_REFUSALS; age++) {
        const Refusal *refusal = &player->refusals[(count - age) % KEPT_REFUSALS];
        if (!challenger || refusal->challenger == challenger) return refusal->until_ms;
    }
    return 0;
}

PlayerState *player_change(Player *player) {
    record_change(&player->record);
    player->was_changed = true;
    return &player->state;
}

void player_set_roster_id(const Player *player, const RosterId *roster_id) {
    const MemberRow row = {player->id, *roster_id};
    context_add_row(players_of(player)->context, NULL, ROW_MEMBER, &row, sizeof row);
}

void player_rewrite_history(const Player *player) {
    context_add_row(players_of(player)->context, NULL, ROW_RENAMED, &player->id, sizeof player->id);
}

PlayerRating *player_rating(Player *player, Rules rules) {
    for (PlayerRating *rating = player->ratings; rating; rating = rating->next)
        if (rules_equal(rating->rules, rules)) return rating;
    PlayerRating *rating = record_new(&players_of(player)->rating_kind, sizeof *rating);
    if (!rating) return NULL;
    *rating = (PlayerRating){rating->record, GLICKO_NEW_RATING, player, rules, player->ratings};
    return player->ratings = rating;
}

static void rate(PlayerRating *rating, Rating opponent, double score) {
    Context *context = players_of(rating->player)->context;
    record_change(&rating->record);
    rating->player->was_changed = true;
    rating->state = glicko_after_round(rating->state, opponent, score, context->clock.now.unix_s);
}

void player_rate_round(PlayerRating *first, PlayerRating *second, double score) {
    const Rating first_before = first->state;
    rate(first, second->state, score);
    rate(second, first_before, 1 - score);
}
