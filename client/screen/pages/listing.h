// What the pages that show the model's table share.
#pragma once

#include "client/screen/state.h"

// Asks for the table once, and again after a lost connection.
int64_t listing_update(Screen *screen, TableKind kind);

// Moving through the rows, and going back to the start page.
bool listing_press(Screen *screen, Press press);

// The row with the focus, or NULL.
const Row *listing_focus(const Screen *screen);

// The rows, from line `top` down; or `if_empty`.
void listing_paint(Screen *screen, int top, const char *if_empty);
