// What the pages share: the painting of the larger pages, and listings of the model's table.
#pragma once

#include "client/screen/state.h"

// The start page: its choices, and the public games beside or below them. This is a Page's `paint`.
const char *const *start_paint(Screen *screen);

static inline bool item_needs_server(Item item) {
    return item < ITEM_NAME && item != ITEM_COMPUTER && item != ITEM_KEYBOARD;
}

// The game page. This is a Page's `paint`.
const char *const *game_paint(Screen *screen);

// When a clock or a countdown on the game page next shows another figure.
int64_t game_next_tick_ms(Screen *screen);

// The wait for a first round, with the ways in which a friend can join.
void invitation_paint(Screen *screen);

// A board with its two players, laid out for the window: side by side, or one above the other.
// `cursor` and `hint` are cells, or NO_CELL. Returns the area that is left for the page's own text.
Area table_paint(Screen *screen, const GameState *game, int cursor, int hint);

// Paints at the top of that area, and takes the lines off it.
void table_paint_text(Area *rest, attr_t style, const char *text);

// Asks for the table once, and again after a lost connection.
int64_t listing_update(Screen *screen, TableKind kind);

// Moving through the rows, and going back to the start page.
bool listing_press(Screen *screen, Press press);

// The row with the focus, or NULL.
const Row *listing_focus(const Screen *screen);

// The rows, from line `top` down; or `if_empty`.
void listing_paint(Screen *screen, int top, const char *if_empty);
