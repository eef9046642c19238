// The sessions that are logged in, or have subscribed to topics. Any other session pays nothing.
//
// The problem. An open page must show other people's changes, and asking again and again would keep
// the server busy with answers that nobody needs.
//
// The guarantee. After a change, each subscriber to its topic gets `* CHANGED` within a quarter of
// a second, and no more often than that.
//
// The way. A change only adds its topic to a list. A later tick sorts that list, and looks up each
// subscriber's topics in it. The line is a mere hint to ask again, so none of this is rolled back.
#pragma once

#include "server/core/player/player.h"

typedef struct Session Session;
typedef struct Sessions Sessions;

// One of these, or the code_key of a tournament or a game, or what topic_of_player returns.
typedef uint64_t Topic;
enum { TOPIC_LOBBY = 1, TOPIC_ME, TOPIC_ALL, MAX_TOPICS = 16 };

static inline Topic topic_of_player(PlayerId id) {
    return UINT64_C(1) << 62 | id;
}

// Their name, and whether they are connected. It counts as `me` for those who follow them.
static inline Topic topic_of_person(PlayerId id) {
    return UINT64_C(1) << 63 | id;
}

typedef struct {
    size_t count;
    Topic all[MAX_TOPICS];
} Topics;

typedef struct {
    HashTable by_session;
    HashTable by_player;
    size_t subscriber_count;
    Buffer changed;    // Topics, since the last announcement
    Buffer announcing; // those of this tick, sorted
    int64_t quiet_until_ms;
} Listeners;

void listeners_init(Listeners *listeners, uint64_t seed);
void listeners_free(Listeners *listeners);

// Call this before the session logs in or subscribes. Returns false when out of memory.
bool listeners_add(Session *session);
void listeners_reindex(Session *session);
void listeners_remove(Session *session);
void listeners_subscribe(Session *session, const Topics *topics);

// Replaces the people whom a logged-in session follows. Returns false when out of memory.
bool listeners_follow_people(Session *session, const PersonRow *people, size_t count);

// Walks the connections that are logged in as that player. Pass NULL to start.
Session *listeners_next_of(const Sessions *sessions, PlayerId id, const Session *previous);

void listeners_note(Sessions *sessions, Topic changed);

// When the next announcement is due, or NEVER.
int64_t listeners_deadline_ms(const Listeners *listeners);

// Call the first once before a tick, and the second whenever that tick is run.
void listeners_begin_tick(Listeners *listeners, int64_t now_ms);
void listeners_announce(Sessions *sessions);
