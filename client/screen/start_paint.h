// What the start page shows: the choices, and the public games beside or below them.
#pragma once

#include "client/screen/state.h"

static inline bool item_needs_server(Item item) {
    return item < ITEM_NAME && item != ITEM_COMPUTER && item != ITEM_KEYBOARD;
}

// As a Page's paint.
const char *const *start_paint(Screen *screen);
