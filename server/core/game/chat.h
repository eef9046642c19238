// A live game's latest messages, for someone who was away. They are never stored.
#pragma once

#include "server/core/game/game.h"

enum {
    CHAT_KEPT = 50,
    // Message numbers must grow across restarts, so a game stores the end of its current block.
    CHAT_SEQ_BLOCK = 1000,
};

typedef struct {
    uint32_t seq;
    Mark mark;
    SharedText *name; // see chat_speaker_name
    Player *player;   // NULL for a guest
    char text[];
} ChatMessage;

// Whether the next message needs a new block of numbers, and so changes what is stored.
static inline bool chat_needs_storage(const Game *game) {
    return game->state.chat_seq == game->state.chat_seq_limit;
}

// Returns NULL when out of memory.
const ChatMessage *chat_add(Game *game, int seat, const char *text);

// Returns NULL if the message is no longer kept. `seq` must not be above the game's chat_seq.
const ChatMessage *chat_find(const Game *game, uint32_t seq);

// The name that the speaker had, unless they have since been forgotten or renamed by the operator.
const char *chat_speaker_name(const ChatMessage *message);

void chat_free(Game *game);
