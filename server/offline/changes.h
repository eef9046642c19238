// What restoring a backup undoes, of all that was done to keep somebody out or to let them in.
#pragma once

#include "common/util/buffer.h"
#include "server/store/sql.h"

// Adds a line for each difference between the two databases. `now` may have failed.
void changes_describe(Sql *now, Sql *backup, Buffer *out);
