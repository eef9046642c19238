// Reading a database that a server may be using, without ever changing it.
#pragma once

#include "server/embedded.h"
#include "server/store/database.h"
#include "server/store/migrations.h"
#include "server/store/tables/schema.h"

typedef struct {
    int version;
    size_t games;
    int64_t rounds;
} Contents;

// Checks every page and every row, and the live games against the rules. The message does not name
// the file.
bool inspect_check(const char *path, Contents *contents, Problem *problem);
void inspect_print(const Contents *contents);

// Makes a core to restore stored games into, to see whether they obey the rules.
Core *inspect_new_core(void);

// Makes an empty private file beside that path, to be renamed to it when it is complete.
bool inspect_make_draft(const char *path, Path *draft, Problem *problem);

// changes.c: what restoring a backup undoes, of all that was done to keep somebody out or to let
// them in. Adds a line for each difference between the two databases. `now` may have failed.
void changes_describe(Sql *now, Sql *backup, Buffer *out);
