// The database's files: checking that they are ours, and locking out other servers.
#pragma once

#include "server/store/sql.h"

enum { MAX_SUFFIX_BYTES = 48 };

typedef struct {
    char text[PATH_MAX + MAX_SUFFIX_BYTES];
} Path;

typedef struct {
    char path[PATH_MAX]; // the real one, so that two names for one file share one lock
    int lock_fd;
    bool is_new;
} Database;

// Creates the file if there is none, locks it, and makes it private. Writes nothing to a file that
// holds data. Call database_release even if this fails.
bool database_claim(Database *database, const char *path, Problem *problem);
void database_release(Database *database);

// The steps of database_claim. The first takes any path, even of a file that does not exist.
bool database_locate(Database *database, const char *path, Problem *problem);
bool database_lock(Database *database, Problem *problem); // sets errno if it fails

// Whether the file is a ttt database. It must not be open in this process, or its locks are lost.
bool database_check_header(const char *path, Problem *problem);

// Whether it is a ttt database in which nothing was ever stored: a backup, or what `salvage` wrote.
bool database_is_copy(const Database *database);

// Opens a database that a server may be using, in a way that can never change it, and reads its
// format version. Call sql_close even if this fails.
bool database_open_read_only(Sql *sql, const char *path, Problem *problem);

// Gives a file that is made beside the database to the database's owner, so that a service still
// starts after root has worked on its files. With no database yet, the owner is the folder's.
bool database_keep_owner(const Database *database, const char *path, Problem *problem);

#define OPERATOR_SOCKET_SUFFIX ".sock"

// Returns the database's path with a suffix, such as "-wal".
Path database_sibling(const Database *database, const char *suffix);

// Removes SQLite's log and index files, which must never be applied to a different database.
void database_remove_log(const Database *database);

// Renames the main file, its log, or both, to an unused name. Sets `aside` if it moves either.
bool database_move_aside(const Database *database, bool moves_main, bool moves_log, Path *aside,
                         Problem *problem);
