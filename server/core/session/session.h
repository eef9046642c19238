// One connection as the core sees it, and the set of them all.
#pragma once

#include <sys/queue.h>

#include "common/util/rate_limit.h"
#include "common/wire/framer.h"
#include "server/core/game/game.h"

// A player's role is their seat number.
typedef enum { ROLE_OWNER = OWNER, ROLE_GUEST = GUEST, ROLE_WATCHER } Role;

// All that a failed commit must put back.
typedef struct {
    Game *game;
    Name *name;   // NULL until it is set or needed
    Job *job;     // its next reply waits for this, and so do its further commands
    Board *shown; // its latest BOARD marks
    RateLimit chat;
    Role role;
    uint32_t input_used;
    Framer framer;
    bool has_spoken;
    bool is_greeted; // it has spoken, or had the welcome
    bool is_program; // it said HELLO, so gets no `#` lines
    bool prefers_lf;
    bool is_slow;
    bool is_closing;
} SessionState;

struct Session {
    SessionState state;
    SessionState committed;
    void *link;
    Buffer input;
    Buffer output;

    int64_t deadline_ms; // for the welcome, idleness, or the end of its farewell
    RateLimit guesses;   // not put back by a failed commit: trying is what it counts
    LIST_ENTRY(Session) watching;
    LIST_ENTRY(Session) among_all;
    STAILQ_ENTRY(Session) in_ready;
    STAILQ_ENTRY(Session) in_touched;
    Timer timer;
    uint32_t committed_output; // meaningful while touched
    bool has_ended_input;
    bool is_dropped;
    bool is_broken;
    bool is_ready;
    bool is_touched;
};

typedef STAILQ_HEAD(SessionQueue, Session) SessionQueue;

typedef struct {
    LIST_HEAD(, Session) all;
    SessionQueue ready;   // they have something to run
    SessionQueue touched; // this turn changed them, or gave them output
    SessionQueue dead;
    size_t count;
    size_t ready_count;
    Timers timers;
} Sessions;

void sessions_init(Sessions *sessions);
void sessions_free(Sessions *sessions);

Session *session_new(Sessions *sessions, void *link);
void session_wake(Sessions *sessions, Session *session);
Session *sessions_next_ready(Sessions *sessions);

// Must come before any change to a session's state or output during a turn.
static inline void session_touch(Sessions *sessions, Session *session) {
    if (session->is_touched) return;
    session->is_touched = true;
    session->committed_output = (uint32_t)session->output.length;
    STAILQ_INSERT_TAIL(&sessions->touched, session, in_touched);
}

// Only links and unlinks. seating.c decides when, and tells the others.
void session_attach(Session *session, Game *game, Role role);
void session_detach(Session *session);

// Takes the board over.
void session_show(Session *session, Board *board);

// The turn's end, for every touched session.
void sessions_commit(Sessions *sessions, int64_t now_ms, int idle_s);
void sessions_roll_back(Sessions *sessions);
Session *sessions_next_touched(Sessions *sessions);
void sessions_reap(Sessions *sessions);

// Connected, and not known to be on its way out.
static inline bool session_is_present(const Session *session) {
    return session && !session->has_ended_input && !session->is_dropped;
}

static inline bool session_is_player(const Session *session) {
    return session->state.game && session->state.role != ROLE_WATCHER;
}
