// The Gomocup protocol, for dialect.c. There a cell is x,y, with x the column. Lines end in LF
// alone, since some programs hang on the CR that the protocol's own manager sends.
#pragma once

#include "common/programs/dialect.h"

// The first call only sends START. The move is asked for once the program has answered that.
void gomocup_ask(const Dialect *dialect, const Turn *turn, Buffer *out);
// HEARD_MOVE means only that the line should be one.
Heard gomocup_hear(Dialect *dialect, const Turn *turn, const char *line, Buffer *out);
