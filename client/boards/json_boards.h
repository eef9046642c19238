// Boards in JSON: an array of rows or of cells, an object with a "board", or an array of any of
// those. A blank may also be a space, "" or null.
#pragma once

#include "client/boards/found.h"

// How much deeper the line leaves its brackets.
int json_depth_change(const char *line);
void json_boards_read(const char *text, size_t line, Sink sink);
