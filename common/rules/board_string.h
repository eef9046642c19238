// Board strings: one mark a cell, row by row, in any of the forms that people type.
#pragma once

#include "common/rules/board.h"

// The board gets k = n.
bool board_string_read(const char *text, Board *board, Problem *problem);

// Between quotes, spaces may be blanks or separators. Returns true if the text is a board either
// way, and then sets `note` to a sentence that says which reading was chosen.
bool board_string_is_ambiguous(const char *text, Problem *note);

// Writes the canonical form: X, O or B for each cell, and then a terminator.
void board_string_write(const Board *board, char *text);
