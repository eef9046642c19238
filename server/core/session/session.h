// One connection as the core sees it, and the set of them all.
#pragma once

#include "common/wire/framer.h"
#include "server/core/session/link.h"
#include "server/core/session/listeners.h"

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
    SharedText *shown; // the marks and options of its latest BOARD
    Job *job;          // its next reply waits for this, and so do its further commands
    RateLimit chat;
    uint32_t key_epoch;  // the player's, at the login
    uint32_t chat_after; // a watcher may read only later messages
    uint32_t input_used;
    int16_t seat;           // in the channel's game, or WATCHER
    uint8_t timing_marks;   // telnet's requests in the current line that have been answered
    uint8_t followed_count; // of tournaments
    Framer framer;
    // As bits, these keep a Session within the next smaller size of malloc's blocks.
    bool has_spoken : 1;
    bool is_greeted : 1; // it has spoken, or had the welcome
    bool is_program : 1; // it said HELLO, so gets no `#` lines
    bool prefers_lf : 1;
    bool is_muted : 1;       // by the operator, as a guest
    bool has_fixed_name : 1; // the operator has renamed this guest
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

    int64_t deadline_ms; // when to send the welcome, dismiss it as idle, or give up closing
    RateLimit guesses;   // not rolled back, because every attempt must count
    LIST_ENTRY(Session) watching;
    LIST_ENTRY(Session) among_all;
    FairNode in_line;
    uint32_t number;           // for the operator; never 0
    uint32_t committed_output; // meaningful while touched
    bool is_in_farewell;       // it was already closing when an earlier tick ended
    bool has_ended_input;
    bool is_dropped;
    bool is_broken;
    bool is_flush_due; // meaningful while touched
    bool is_listener;
    bool is_held_back; // its next command is over a limit, and will be tried again
};

enum { MAX_SPARE_BUFFERS = 512, MAX_SPARE_BYTES = 1024 };

struct Sessions {
    RecordKind kind;
    Context *context;
    Listeners listeners;
    LIST_HEAD(, Session) all;
    FairQueue ready_peers; // the addresses that have a session with something to run
    size_t count;
    uint32_t last_number;
    // Called when a session that follows a tournament closes, so that pointers to it are dropped.
    void (*on_closing)(void *context, Session *session);
    void *closing_context;
    Buffer draft; // the line being composed
    // An idle session holds no buffers. They wait here, which saves three allocations a move.
    size_t spare_count;
    Buffer spares[MAX_SPARE_BUFFERS];
};

void sessions_init(Sessions *sessions, Context *context);
void sessions_free(Sessions *sessions);

// Returns NULL when out of memory.
Session *session_new(Sessions *sessions, void *link, const PeerAddress *address);

static inline Sessions *sessions_of(const Session *session) {
    return CONTAINER_OF(session->record.kind, Sessions, kind);
}

// Call this before adding to the session's input or output.
static inline void session_lend_buffer(const Session *session, Buffer *buffer) {
    Sessions *sessions = sessions_of(session);
    if (!buffer->data && !buffer->failed && sessions->spare_count > 0)
        *buffer = sessions->spares[--sessions->spare_count];
}

// As buffer_consume, for the session's input or output.
void session_consume(const Session *session, Buffer *buffer, size_t size);

// Queues the session for a turn in the scheduler.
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

// Asks for the session's output to be written at the end of this tick.
static inline void session_flush_soon(Session *session) {
    if (!session->is_flush_due) context_charge(sessions_of(session)->context, COST_OF_WRITE);
    session->is_flush_due = true;
}

// Call this before changing a session's state or output during a tick. A game or a tournament can
// have thousands of onlookers, so their output is flushed only in their own turn, where it does not
// delay the players.
static inline void session_touch(Session *session) {
    if (!record_is_touched(&session->record)) {
        session->committed_output = (uint32_t)session->output.length;
        session->is_flush_due = false;
        if (!session_is_onlooker(session)) session_flush_soon(session);
    }
    record_touch(&session->record);
}

// Moves the session to another channel, or to none, and sends no event.
void session_follow(Session *session, Channel *channel, int seat);

// Returns NULL for a guest, and once the player's key has changed since the login.
static inline Player *session_player(const Session *session) {
    Player *player = session->state.player;
    return player && player->state.key_epoch == session->state.key_epoch ? player : NULL;
}

// Returns NULL for a guest who has no name yet.
static inline SharedText *session_name(const Session *session) {
    return session_player(session) ? session_player(session)->state.name : session->state.name;
}

// Logs the session out if `player` is NULL.
void session_log_in(Session *session, Player *player);

// Whether the session is connected and has not ended its input. It may be NULL.
static inline bool session_is_present(const Session *session) {
    return session && !session->has_ended_input && !session->is_dropped;
}

static inline bool session_is_seated(const Session *session) {
    return session->state.channel && session->state.seat != WATCHER;
}

// input.c: reading a session's input. Nothing is taken out of its buffer before the commit.
// Returns false when there is no whole line.
bool input_next_line(Session *session, Line *line);

bool input_is_http_request(const Session *session);
bool input_has_started_typing(const Session *session);

// output.c: composing a line once, and queueing it for any number of sessions. It leaves after the
// commit.

// Starts a new draft with that text, and returns it for more.
ALWAYS_INLINE Buffer *output_draft(Sessions *sessions, const char *start) {
    buffer_clear(&sessions->draft);
    buffer_add_text(&sessions->draft, start);
    return &sessions->draft;
}

// Queues the draft as one line.
void output_send(Session *session);

// The same, but with `start` in place of the draft's first `skipped` bytes.
void output_send_as(Session *session, const char *start, size_t skipped);
// As output_send, but ahead of the output that was queued from that offset on. Returns where it
// ends.
size_t output_insert(Session *session, size_t offset);

// Queues each line of the draft as a `#` line.
void output_send_comments(Session *session);
