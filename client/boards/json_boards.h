// Boards in JSON: an array of rows or of cells, an object with a "board", or an array of any of
// those. A blank may also be a space, "" or null.
#pragma once

#include "client/boards/found.h"

// Returns the number of brackets that the line opens, minus the number that it closes.
int json_depth_change(const char *line);
void json_boards_read(const char *text, size_t line, Sink sink);
