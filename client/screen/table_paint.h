// A board with its two players, laid out for the window: side by side, or one above the other.
#pragma once

#include "client/screen/state.h"

// `cursor` and `hint` are cells, or NO_CELL. Returns the area that is left for the page's own text.
Area table_paint(Screen *screen, const GameState *game, int cursor, int hint);

// Paints at the top of that area, and takes the lines off it.
void table_paint_text(Area *rest, attr_t style, const char *text);
