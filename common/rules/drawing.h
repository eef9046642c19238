// The two ways to draw a board. Every line ends in a newline.
#pragma once

#include "common/rules/board.h"

enum { DEFAULT_MARGIN = 12 };

// The status, then the board as a grid indented by `margin` spaces.
void draw_report(Buffer *out, const Board *board, Status status, int margin);

// The compact board of a game, with its row and column numbers. In Ultimate, a star marks each
// cell that may be played, and a map of the small boards stands at the side.
void draw_plain(Buffer *out, const Board *board, bool is_running);

// As draw_plain, with ? on the cell that was played, and ! on a better one.
void draw_choice(Buffer *out, const Board *board, int played, int better);
