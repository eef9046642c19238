// Putting text on the screen: by columns rather than bytes, and only what the locale can show.
#pragma once

#include <curses.h>

#include "common/rules/board.h"

typedef struct {
    int y;
    int x;
    int height;
    int width;
} Area;

static inline bool area_has(Area area, int y, int x) {
    return y >= area.y && y < area.y + area.height && x >= area.x && x < area.x + area.width;
}

// Call this after the terminal has been opened.
void paint_init(void);

bool paint_has_unicode(void);

// A mark's colour, if the terminal has colours. No information is given by colour alone.
attr_t paint_style_of(Mark mark);

// A_NORMAL where there is no colour.
attr_t paint_black_on_white(void);

// The block character that fills the upper half of a character cell, the lower, both or neither.
const char *paint_half_blocks(bool upper, bool lower);
int paint_width_of(const char *text);

// Paints one line, cut short with an ellipsis if it is wider than `width`. Returns columns used.
int paint_text(int y, int x, int width, attr_t style, const char *text);
int paint_format(int y, int x, int width, attr_t style, const char *format, ...) PRINTF_LIKE(5);

// Text broken at newlines and between words, from row `y`, showing only the rows inside the area.
// Returns how many rows it takes, so an area of no height measures it.
int paint_wrapped(Area area, int y, attr_t style, const char *text);

// A block of text, in the middle of the area.
void paint_centred(Area area, const char *text);

// The bottom line: from ASCII lines of a key, a tab and what it does. The last always fits.
void paint_keys(const char *keys);

// feed.c: the latest news and chat of a game.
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
