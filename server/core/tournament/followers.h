// The connections that hear from a tournament. Each link between the two is a record of its own, so
// that a session which follows nothing pays nothing for it.
#pragma once

#include "server/core/tournament/tournament.h"

enum { MAX_FOLLOWED = 16 }; // by one connection

// INTEREST_END hears of the finish and of its own games. INTEREST_NEWS hears everything.
typedef enum { INTEREST_NONE, INTEREST_END, INTEREST_NEWS } Interest;

typedef struct Follower {
    Record record;
    Interest state;
    Tournament *tournament; // NULL once that is freed
    Session *session;
    HashNode by_session;
    LIST_ENTRY(Follower) of_tournament;
} Follower;

void followers_init(Tournaments *tournaments);
void followers_free(Tournament *tournament);

// The session must follow this one already, or fewer than MAX_FOLLOWED. False means no memory.
bool followers_add(Tournament *tournament, Session *session, Interest interest);
bool followers_have(const Tournament *tournament, const Session *session);
// Walks those with at least that interest. Pass NULL to start.
const Follower *followers_next(const Tournament *tournament, const Follower *previous,
                               Interest interest);

void followers_remove_all(Tournament *tournament);

// Tells the subscribers of each tournament that the session follows to look again.
void followers_note_change(const Tournaments *tournaments, const Session *session);
