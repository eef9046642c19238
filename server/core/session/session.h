// One connection as the core sees it, and the set of them all.
#pragma once

#include "common/util/rate_limit.h"
#include "common/wire/framer.h"
#include "server/core/player/player.h"
#include "server/core/session/link.h"

// Something whose events a session follows. A game has one, which lists its watchers.
typedef struct {
    LIST_HEAD(, Session) watchers;
} Channel;

enum { WATCHER = -1 };

// All that a rollback must put back.
typedef struct {
    Channel *channel;
    Player *player;    // see session_player
    SharedText *name;  // a guest's; NULL until it is set or needed
    SharedText *shown; // the marks of its latest BOARD
    Job *job;          // its next reply waits for this, and so do its further commands
    RateLimit chat;
    uint32_t key_epoch;  // the player's, at the login
    uint32_t chat_after; // a watcher may read only later messages
    uint32_t input_used;
    int16_t seat; // in the channel's game, or WATCHER
    uint8_t shown_k;
    uint8_t timing_marks;   // telnet's requests in the current line that have been answered
    uint8_t followed_count; // of tournaments
    Framer framer;
    // As bits, these keep a Session within the next smaller size of malloc's blocks.
    bool has_spoken : 1;
    bool is_greeted : 1; // it has spoken, or had the welcome
    bool is_program : 1; // it said HELLO, so gets no `#` lines
    bool prefers_lf : 1;
    bool is_muted : 1;       // by the operator, as a guest
    bool has_fixed_name : 1; // likewise
    bool is_slow : 1;
    bool is_closing : 1;
} SessionState;

struct Session {
    Record record;
    SessionState state;
    void *link;
    Peer *peer;
    Buffer input;
    Buffer output;

    int64_t deadline_ms; // for the welcome, idleness, or the end of its farewell
    RateLimit guesses;   // not put back by a rollback: trying is what it counts
    LIST_ENTRY(Session) watching;
    LIST_ENTRY(Session) among_all;
    FairNode in_line;
    uint32_t number;           // for the operator; never 0
    uint32_t committed_output; // meaningful while touched
    bool is_in_farewell;       // a tick has ended with it closing
    bool has_ended_input;
    bool is_dropped;
    bool is_broken;
    bool is_flush_due; // meaningful while touched
    bool is_held_back; // its next command is over a limit, and will be tried again
};

typedef struct {
    RecordKind kind;
    Context *context;
    LIST_HEAD(, Session) all;
    FairQueue ready_peers; // they have a session with something to run
    size_t count;
    uint32_t last_number;
    // For whoever else refers to sessions: called as one that follows a tournament closes.
    void (*on_closing)(void *context, Session *session);
    void *closing_context;
    Buffer draft; // the line being composed
} Sessions;

void sessions_init(Sessions *sessions, Context *context);
void sessions_free(Sessions *sessions);

// NULL when out of memory.
Session *session_new(Sessions *sessions, void *link, const PeerAddress *address);

static inline Sessions *sessions_of(const Session *session) {
    return CONTAINER_OF(session->record.kind, Sessions, kind);
}

// Puts it in line for a share of a tick.
void session_wake(Session *session);

static inline bool session_is_ready(const Session *session) {
    return fair_node_is_queued(&session->in_line);
}

static inline bool session_is_watching(const Session *session) {
    return session->state.channel && session->state.seat == WATCHER;
}

static inline bool session_is_onlooker(const Session *session) {
    return session->state.channel ? session->state.seat == WATCHER
                                  : session->state.followed_count > 0;
}

static inline bool session_is_operator(const Session *session) {
    return session->peer->address.key == OPERATOR_KEY;
}

// Has its output written at the end of this tick.
static inline void session_flush_soon(Session *session) {
    if (!session->is_flush_due) context_charge(sessions_of(session)->context, COST_OF_WRITE);
    session->is_flush_due = true;
}

// Must come before any change to its state or output during a tick. A game or a tournament can have
// thousands of onlookers, so theirs is written only in their own turn, and costs the players
// nothing.
static inline void session_touch(Session *session) {
    if (!record_is_touched(&session->record)) {
        session->committed_output = (uint32_t)session->output.length;
        session->is_flush_due = false;
        if (!session_is_onlooker(session)) session_flush_soon(session);
    }
    record_touch(&session->record);
}

// Leaves its channel for another, or for none. Tells nobody.
void session_follow(Session *session, Channel *channel, int seat);

// NULL for a guest.
static inline Player *session_player(const Session *session) {
    Player *player = session->state.player;
    return player && player->state.key_epoch == session->state.key_epoch ? player : NULL;
}

// NULL for a guest who has none yet.
static inline SharedText *session_name(const Session *session) {
    return session_player(session) ? session_player(session)->state.name : session->state.name;
}

// With NULL, it logs out.
void session_log_in(Session *session, Player *player);

// Connected, and not known to be on its way out.
static inline bool session_is_present(const Session *session) {
    return session && !session->has_ended_input && !session->is_dropped;
}

static inline bool session_is_seated(const Session *session) {
    return session->state.channel && session->state.seat != WATCHER;
}
