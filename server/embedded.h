// The one way for another program to use the server's code. ttt-client plays its local games
// through it, ttt-admin works on a database with it, and ttt-match stores its results.
#pragma once

#include <event2/event.h>

#include "server/core/rows/standings.h"

// ---- A server inside this process. It has one connection, which speaks the usual protocol.

typedef struct Embedded Embedded;

typedef enum {
    EMBEDDED_PLAYER,   // a player's connection, to a server that keeps everything in memory
    EMBEDDED_OPERATOR, // the operator's connection, to a server on `db`, whose games stand still
    EMBEDDED_READER,   // the same, but it changes nothing and takes no lock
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

// ---- An archive: a tournament that is played elsewhere, on its way into a database.

typedef struct Archive Archive;

// Locks the database, and refuses one in which a game or a tournament is going on.
Archive *archive_open(const char *db, Problem *problem);
void archive_close(Archive *archive); // accepts NULL

// Returns a code for a tournament or a game, which nothing in the database has.
Code archive_new_code(Archive *archive);
PlayerId archive_add_player(Archive *archive, const char *name);
// Gives the round an id. A failure to store it is reported by archive_finish.
void archive_add_round(Archive *archive, RoundRow *round);
// Ends a game, given its last round and the score of whoever was X in that round.
void archive_close_game(Archive *archive, const RoundRow *last, Totals score);
// Stores the tournament with its entrants and pairings, and all that is not yet stored.
bool archive_finish(Archive *archive, const TournamentQuery *tournament, Problem *problem);

// ---- A database as a file. All but `restore` are safe while a server runs on it.

// The path of the Unix socket on which that server listens for its operator.
bool offline_socket_path(const char *db, char *path, size_t size, Problem *problem);

// Whether opening it for writing would upgrade it. False if it cannot be read.
bool offline_has_older_format(const char *db);

// Each of these prints its report on standard output.
bool offline_check(const char *db, const char *no_file, Problem *problem);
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
    // Each member's name, and their identity: "id:" and an id, or "name:" and the name on the
    // roster.
    LISTING_ROSTER_IDS,
} Listing;
typedef void ListingPrinter(void *context, const char *const fields[], int count);

// Prints the columns' names, and then each row.
bool offline_list(const char *db, Listing listing, ListingPrinter *print, void *context,
                  Problem *problem);
