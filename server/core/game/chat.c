// The messages are a ring outside the game's state. A rollback only puts the latest number back,
// and what lies beyond that is never looked at.
#include "server/core/game/chat.h"

struct Chat {
    ChatMessage *ring[CHAT_KEPT];
};

static size_t message_size(const char *text) {
    return sizeof(ChatMessage) + strlen(text) + 1;
}

static void forget(Game *game, uint32_t seq) {
    ChatMessage **slot = &game->chat->ring[seq % CHAT_KEPT];
    if (!*slot) return;
    if (game->peer) game->peer->chat_bytes -= message_size((*slot)->text);
    shared_text_release((*slot)->name);
    player_release((*slot)->player);
    free(*slot);
    *slot = NULL;
}

static bool is_over_chat_quota(const Peer *peer) {
    return peer && !peer->address.is_exempt && peer->chat_bytes > MAX_CHAT_BYTES_PER_ADDRESS;
}

const ChatMessage *chat_add(Game *game, int seat, const char *text) {
    if (!game->chat) game->chat = calloc(1, sizeof *game->chat);
    ChatMessage *message = game->chat ? malloc(message_size(text)) : NULL;
    if (!message) return NULL;
    if (chat_needs_storage(game)) game_change(game)->chat_seq_limit += CHAT_SEQ_BLOCK;
    const uint32_t seq = ++game_touch(game)->chat_seq;
    *message =
        (ChatMessage){seq, game_mark(game, seat), shared_text_retain(game->state.seats[seat].name),
                      player_retain(game->state.seats[seat].player)};
    memcpy(message->text, text, strlen(text) + 1);
    forget(game, seq);
    for (uint32_t age = 1; age < CHAT_KEPT && is_over_chat_quota(game->peer); age++)
        forget(game, seq + age); // the oldest message first
    if (game->peer) game->peer->chat_bytes += message_size(text);
    return game->chat->ring[seq % CHAT_KEPT] = message;
}

const ChatMessage *chat_find(const Game *game, uint32_t seq) {
    const ChatMessage *message = game->chat ? game->chat->ring[seq % CHAT_KEPT] : NULL;
    return message && message->seq == seq ? message : NULL;
}

const char *chat_speaker_name(const ChatMessage *message) {
    const Player *player = message->player;
    if (player && player->state.account.is_forgotten) return STAND_IN_NAME;
    return player && player->state.account.has_fixed_name ? player->state.name->text
                                                          : message->name->text;
}

void chat_free(Game *game) {
    for (uint32_t seq = 0; game->chat && seq < CHAT_KEPT; seq++)
        forget(game, seq);
    free(game->chat);
}
