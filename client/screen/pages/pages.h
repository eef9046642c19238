// What the pages share: the painting of the larger pages, and listings of the model's table.
#pragma once

#include "client/screen/state.h"

// The start page: its choices, and the public games beside or below them. This is a Page's `paint`.
const char *start_paint(Screen *screen);

static inline bool item_needs_server(Item item) {
    return item < ITEM_NAME && item != ITEM_COMPUTER && item != ITEM_KEYBOARD;
}

static inline bool start_has_custom_board(const Start *start) {
    return start->is_custom || !game_choice_is_preset(&start->choices.settings);
}

static inline bool start_shows(const Start *start, int item) {
    return (item != ITEM_SIZE && item != ITEM_K) || start_has_custom_board(start);
}

static inline void start_note_focus(Screen *screen) {
    const int row = screen->start.focus - ITEM_COUNT;
    screen->start.focused = row >= 0 ? screen->model->list.games[row] : (ListedGame){0};
}

#define WAYS_OUT "Press m for the start page, or q to quit."

// The game page. This is a Page's `paint`.
const char *game_paint(Screen *screen);

// Returns the time at which a clock or a countdown on the game page next changes.
int64_t game_next_tick_ms(Screen *screen);

// Paints the wait for the first round, with the ways in which a friend can join.
void invitation_paint(Screen *screen);

// A board with its two players, laid out for the window: side by side, or one above the other.
// `cursor` and `hint` are cells, or NO_CELL. Returns the area that is left for the page's own text.
Area table_paint(Screen *screen, const GameState *game, int cursor, int hint);

// Paints text at the top of that area, and shrinks the area by the lines used.
void table_paint_text(Area *rest, attr_t style, const char *text);

// Paints the review of the replay's next move. A sign, such as "??", follows a move in a list.
void review_paint(Screen *screen, Area *rest);
const char *review_sign(const Study *study, int ply);

// Asks for the table once, and again after a lost connection.
int64_t listing_update(Screen *screen, TableKind kind);

// Handles the keys that move through the rows, or go back to the start page.
bool listing_press(Screen *screen, Press press);

// The row with the focus, or NULL.
const Row *listing_focus(const Screen *screen);

// Paints the rows, or `if_empty` if there are none.
void listing_paint(Screen *screen, Area area, const char *if_empty);
#define BELOW_TITLE ((Area){4, 2, LINES - 6, COLS - 4})
#define BACK_KEYS "Esc\tback" // the bottom line of a listing with nothing to act on
