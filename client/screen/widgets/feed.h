// The latest news and chat of a game.
#pragma once

#include "client/screen/widgets/paint.h"

enum { FEED_ENTRIES = 256 };

typedef struct {
    size_t count;  // of all the entries ever added; `entries` is a ring buffer
    size_t hidden; // how many of the latest entries are scrolled out of sight
    struct {
        bool is_chat;
        char text[MAX_NAME_BYTES + MAX_CHAT_BYTES + 8];
    } entries[FEED_ENTRIES];
} Feed;

void feed_add(Feed *feed, bool is_chat, const char *text);
void feed_scroll(Feed *feed, bool is_back);

// The latest entries that fit, oldest first.
void feed_paint(const Feed *feed, Area area);
