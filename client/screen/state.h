// What the full-screen view knows beyond the model. Each page has a file for keys and one for
// paint.
#pragma once

#include "client/app.h"
#include "client/screen/paint.h"
#include "client/screen/prompt.h"
#include "client/screen/terminal.h"

// The start page's lines, from the top. The public games follow them.
typedef enum {
    ITEM_QUICK,
    ITEM_INVITE,
    ITEM_JOIN,
    ITEM_COMPUTER,
    ITEM_KEYBOARD,
    ITEM_WATCH,
    ITEM_REPLAY,
    ITEM_NAME,
    ITEM_SIZE,
    ITEM_K,
    ITEM_CLOCK,
    ITEM_LEVEL,
    ITEM_COUNT,
    NO_ITEM = -1,
} Item;

enum { LINES_PER_GAME = 2 };

typedef struct {
    GameChoice choices;
    int focus;       // an Item, or ITEM_COUNT plus the index of a game
    Item under_way;  // chosen, but some questions may be left
    bool lacks_size; // the flags chose a game but not its size
    bool is_unreachable;
    Problem why_offline;
    int64_t refresh_ms;
    Area item_areas[ITEM_COUNT];
    Area games_area;
    int first_game; // shown there
} Start;

enum { FEED_ENTRIES = 64 };

// The latest news and chat.
typedef struct {
    size_t count; // ever
    struct {
        bool is_chat;
        char text[MAX_NAME_BYTES + MAX_CHAT_BYTES + 8];
    } entries[FEED_ENTRIES];
} Feed;

typedef struct {
    int cursor; // a cell, or NO_CELL until there is a board
    Area grid;  // where the board was last painted; empty if it was not
    bool shows_help;
    char draft[MAX_CHAT_BYTES + 1]; // typed outside the chat line, and offered when it opens
    Feed feed;
} Play;

typedef struct {
    View view;
    App *app;
    Model *model;
    Terminal terminal;
    int64_t holds_keys_until_ms;
    Prompt prompt;
    Problem message; // stays until the next key
    Buffer text;
    Start start;
    Play play;
} Screen;

static inline Buffer *screen_text(Screen *screen) {
    buffer_clear(&screen->text);
    return &screen->text;
}

static inline bool item_needs_server(Item item) {
    return item < ITEM_NAME && item != ITEM_COMPUTER && item != ITEM_KEYBOARD;
}

// A page's press function returns whether the key means anything there.

// start.c
void start_init(Screen *screen);
void start_notice(Screen *screen, NoticeKind kind, const char *text);
bool start_press(Screen *screen, Press press);
void start_answer(Screen *screen, PromptKind kind, PromptResult result, char *text);
int64_t start_update(Screen *screen);

// play.c
void play_notice(Screen *screen, NoticeKind kind, const char *text);
bool play_press(Screen *screen, Press press);
void play_answer(Screen *screen, PromptKind kind, PromptResult result, char *text);

// start_paint.c and play_paint.c. Each paints all but the top line and the prompt.
typedef struct {
    int lines;
    int columns;
} Size;

Size start_least_size(void);
void start_paint(Screen *screen);
Size play_least_size(const GameState *game);
void play_paint(Screen *screen);
