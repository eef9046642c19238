// What the full-screen view knows beyond the model, and the interface that each page has.
#pragma once

#include "client/app/app.h"
#include "client/model/narration.h"
#include "client/screen/study.h"
#include "client/screen/widgets/board_paint.h"
#include "client/screen/widgets/prompt.h"
#include "client/screen/widgets/terminal.h"

enum { LEAST_LINES = 16, LEAST_COLUMNS = 40 }; // every page fits this

typedef struct Screen Screen;

// All but `press` and `paint` may be NULL.
typedef struct {
    const char *help;
    // Returns whether the key means anything here.
    bool (*press)(Screen *screen, Press typed);
    // Receives the answer to a prompt that the page opened.
    void (*answer)(Screen *screen, PromptKind kind, PromptResult result, char *text);
    // Runs before every paint. Returns the time at which it must run again, or NEVER.
    int64_t (*update)(Screen *screen);
    // Paints between the top line and the message. Returns the bottom line, as paint_keys takes it.
    const char *(*paint)(Screen *screen);
} Page;

extern const Page start_page;
extern const Page games_page;
extern const Page rankings_page;
extern const Page profile_page;
extern const Page game_page;
extern const Page replay_page;
extern const Page standings_page;

// The start page's lines, from the top. The public games follow them.
typedef enum {
    ITEM_QUICK,
    ITEM_INVITE,
    ITEM_JOIN,
    ITEM_COMPUTER,
    ITEM_KEYBOARD,
    ITEM_WATCH,
    ITEM_REPLAY,
    ITEM_GAMES,
    ITEM_RANKINGS,
    ITEM_PROFILE,
    ITEM_NAME,
    ITEM_BOARD,
    ITEM_SIZE, // this and the next are shown only for a custom board
    ITEM_K,
    ITEM_CLOCK,
    ITEM_LEVEL,
    ITEM_RATED,
    ITEM_COUNT,
    NO_ITEM = -1,
} Item;

typedef struct {
    GameChoice choices;
    int focus;            // an Item, or ITEM_COUNT plus the index of a game
    ListedGame focused;   // the row that has the focus; zeroed for an Item
    Item under_way;       // the item that was chosen, while its questions are being asked
    bool lacks_size;      // the flags chose a game but not its size
    bool is_custom;       // the board is set by its size and k, even if they make a preset
    bool remembers_terms; // false if flags gave any
    bool has_told_of_held_game;
    char busy_name[MAX_NAME_BYTES + 1]; // the saved name, if another client is using it
    size_t names_offered;               // so far, by the arrow keys in the name prompt
    bool is_unreachable;
    Problem why_offline;
    Area areas[ITEM_COUNT + MAX_LISTED_GAMES]; // by focus; empty for what is out of sight
} Start;

// For the pages that show the model's table.
typedef struct {
    TableKind kind;
    bool shows_key;
    int focus;
} Listing;

typedef struct {
    int cursor;              // a cell, or NO_CELL until there is a board
    Area grid;               // where the board was last painted; empty if it was not
    PromptKind way_out;      // the next question, if the player declines to finish later
    bool was_asked_for_undo; // the opponent's request stood when the prompt opened
    char cursor_letters[16]; // typed in a row to move the cursor: they may also begin a word
    int waiting_focus;       // among the others who wait for a stranger
    char waiting_code[MAX_CODE_BYTES +
                      1]; // the game highlighted when last painted, which Enter joins
    bool is_muted;
    bool has_room_for_feed;
    bool is_reviewing;              // the replay page covers a game that goes on
    bool shows_standings;           // the standings cover the game
    char draft[MAX_CHAT_BYTES + 1]; // typed outside the chat line, and offered when it opens
    Feed feed;
    Study study;
} Play;

struct Screen {
    View view;
    App *app;
    Model *model;
    Terminal terminal;
    int64_t last_press_ms;
    Press last_press;
    bool has_paused;        // before the latest press, which then does not continue a word
    const Page *lobby_page; // shown while there is no game
    bool shows_help;
    Prompt prompt;
    Problem message; // stays until the next key
    Buffer text;
    Start start;
    Listing listing;
    Play play;
};

static inline Buffer *screen_text(Screen *screen) {
    buffer_clear(&screen->text);
    return &screen->text;
}

static inline void screen_turn_to(Screen *screen, const Page *page) {
    screen->lobby_page = page;
    screen->listing = (Listing){0};
    screen->model->table.is_complete = false;
    screen->model->has_news = true;
}

// An entrant also sees the standings before a pairing's first round, and once it is all over.
static inline bool screen_shows_standings(const Screen *screen) {
    const Model *model = screen->model;
    return screen->play.shows_standings ||
           (model->tournament[0] &&
            (model->game.phase == PHASE_WAITING || model->has_tournament_ended));
}

// The area that a page may paint: all but the top line, the two bottom lines and the margins.
static inline Area screen_body(void) {
    return (Area){1, 1, LINES - 3, COLS - 2};
}

// Opens a text line for typing that is no shortcut. It holds `start`, and then the press.
void screen_start_stray_text(Screen *screen, const char *start, Press press);

// Notices go to the game page once there is a game, and to the start page before, whichever shows.
void start_init(Screen *screen);
void start_notice(Screen *screen, NoticeKind kind, const char *text);
void start_challenge(Screen *screen, const Settings *terms); // to their invitee
// Lists the saved names that are free. With `takes_next`, it also puts the next one in the prompt.
void start_offer_names(Screen *screen, bool takes_next);
void replay_open_review(Screen *screen); // of the game being played, on its latest lost round
void game_notice(Screen *screen, NoticeKind kind, const char *text);
