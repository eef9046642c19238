// Journal rows of format 1, whose entries are all games and have no type or length.
#pragma once

#include "server/core/core.h"

// Converts a row's entries to the current format in `out`, and returns a reader of them. The reader
// has failed if the row is unreadable.
Reader format_1_convert(Reader row, Buffer *out);
