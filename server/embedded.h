// The one way for another program to use the server's code. ttt-client plays its local games
// through it, ttt-match its tournament, and ttt-admin works on a database with it.
#pragma once

#include <event2/event.h>

#include "common/util/problem.h"
#include "server/core/rows/history.h"
#include "server/core/rows/tournament_rows.h"

// ---- A server inside this process. Its connections speak the usual protocol, and the first is
// made by embedded_open.

typedef struct Embedded Embedded;

typedef enum {
    EMBEDDED_PLAYER,   // a player's connection, to a server that keeps everything in memory
    EMBEDDED_OPERATOR, // the operator's connection, to a server on `db`, whose games stand still
    EMBEDDED_READER,   // the same, but it changes nothing and takes no lock
    // The operator's connection, to a server that plays, on `db` or in memory. It waits for nobody
    // who is away, so it refuses a database in which anything is going on.
    EMBEDDED_ORGANISER,
} EmbeddedRole;

// The callbacks run in the event loop, never inside a call to embedded_send.
typedef struct {
    EmbeddedRole role;
    const char *db;
    void *context;
    void (*on_open)(void *context);             // optional
    void (*on_line)(void *context, char *line); // without the newline
    void (*on_failure)(void *context, const char *cause);
} EmbeddedConfig;

Embedded *embedded_open(struct event_base *base, const EmbeddedConfig *config, Problem *problem);
void embedded_send(Embedded *server, const char *bytes, size_t size);
void embedded_close(Embedded *server); // accepts NULL

// A further connection, of a player. It lasts until the server is closed.
typedef struct EmbeddedGuest EmbeddedGuest;
EmbeddedGuest *embedded_connect(Embedded *server, void (*on_line)(void *context, char *line),
                                void *context);
void embedded_guest_send(EmbeddedGuest *guest, const char *bytes, size_t size);

// ---- A database as a file. All but `restore` are safe while a server runs on it.

// The path of the Unix socket on which that server listens for its operator.
bool offline_socket_path(const char *db, char *path, size_t size, Problem *problem);

// Whether opening it for writing would upgrade it. False if it cannot be read.
bool offline_has_older_format(const char *db);

// Each of these prints its report on standard output.
bool offline_check(const char *db, Problem *problem);
bool offline_backup(const char *db, const char *file, Problem *problem);
bool offline_restore(const char *db, const char *file, Problem *problem);
bool offline_salvage(const char *db, const char *file, Problem *problem);

typedef struct {
    void *context;
    void (*on_start)(void *context);                        // once the database is open
    bool (*on_round)(void *context, const RoundRow *round); // false if it could not be written
    void (*on_bad_row)(void *context, const char *fault);
} RoundVisitor;

// Visits the finished rounds, oldest first. If `tournament` is a code, it visits only the rounds of
// that tournament. It continues past a bad row, and then fails at the end.
bool offline_visit_rounds(const char *db, const char *tournament, const RoundVisitor *visitor,
                          Problem *problem);

typedef enum {
    LISTING_MEMBERS,
    LISTING_PLAYERS,
    LISTING_TOURNAMENTS,
    LISTING_BANS,
    LISTING_ROSTER_IDS, // what tells each member apart: "id:" and their id, or "name:" and their
                        // name
} Listing;
typedef void ListingPrinter(void *context, const char *const fields[], int count);

// Prints the columns' names, and then each row.
bool offline_list(const char *db, Listing listing, ListingPrinter *print, void *context,
                  Problem *problem);
