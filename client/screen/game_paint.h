// What the game page shows.
#pragma once

#include "client/screen/state.h"

// As a Page's paint.
const char *const *game_paint(Screen *screen);

// When a clock or a countdown next shows another figure.
int64_t game_next_tick_ms(Screen *screen);
