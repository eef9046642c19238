// A session's input stays in its buffer until the commit, and its output is cut back by a rollback.
// So a tick that is undone can simply be run again.
#include "server/core/session/session.h"

static Session *session_of(Record *record) {
    return CONTAINER_OF(record, Session, record);
}

static void retain(const void *state) {
    const SessionState *held = state;
    shared_text_retain(held->name);
    shared_text_retain(held->shown);
    player_retain(held->player);
    job_retain(held->job);
}

static void release(const void *state) {
    const SessionState *held = state;
    shared_text_release(held->name);
    shared_text_release(held->shown);
    player_release(held->player);
    job_release(held->job);
}

static void stop_watching(Record *record) {
    if (session_is_watching(session_of(record))) LIST_REMOVE(session_of(record), watching);
}

static void start_watching(Session *session) {
    if (session_is_watching(session))
        LIST_INSERT_HEAD(&session->state.channel->watchers, session, watching);
}

static void after_undo(Record *record) {
    Session *session = session_of(record);
    start_watching(session);
    session->output.length = session->committed_output;
    session_wake(session);
}

static void reindex(Record *record) {
    if (session_of(record)->is_listener) listeners_reindex(session_of(record));
    const Job *job = session_of(record)->state.job;
    if (job && job->is_finished && !session_of(record)->state.is_closing)
        session_wake(session_of(record));
}

static void on_timer(Record *record) {
    session_wake(session_of(record));
}

static int64_t next_deadline_ms(const Session *session) {
    const Context *context = sessions_of(session)->context;
    const SessionState *state = &session->state;
    const int64_t now_ms = context->clock.now.ms;
    if (state->is_closing)
        return session->is_in_farewell ? session->deadline_ms : now_ms + FAREWELL_MS;
    if (session->is_held_back) return now_ms + HOLD_BACK_MS;
    if (!state->is_greeted) return smaller(session->deadline_ms, now_ms + WELCOME_AFTER_MS);
    return state->channel || state->job || state->followed_count
               ? NEVER
               : now_ms + (int64_t)context->config.idle_s * 1000;
}

void session_consume(const Session *session, Buffer *buffer, size_t size) {
    Sessions *sessions = sessions_of(session);
    if (size == 0) return;
    if (size < buffer->length || buffer->capacity > MAX_SPARE_BYTES || buffer->failed ||
        sessions->spare_count == MAX_SPARE_BUFFERS) {
        buffer_consume(buffer, size);
        return;
    }
    sessions->spares[sessions->spare_count++] =
        (Buffer){buffer->data, .capacity = buffer->capacity};
    *buffer = (Buffer){0};
}

static void on_commit(Record *record) {
    Session *session = session_of(record);
    const bool had_deadline = session->deadline_ms != NEVER;
    session->deadline_ms = next_deadline_ms(session);
    session->is_in_farewell = session->state.is_closing;
    if (had_deadline || session->deadline_ms != NEVER)
        record_set_timer(record, session->deadline_ms);
    session_consume(session, &session->input, session->state.input_used);
    session->state.input_used = 0;
}

static void session_free(Session *session) {
    if (session->is_listener) listeners_remove(session);
    LIST_REMOVE(session, among_all);
    sessions_of(session)->count--;
    peer_release(session->peer);
    buffer_free(&session->input);
    buffer_free(&session->output);
    record_free(&session->record);
}

// A session that is still in the scheduler's queue is freed at the end of a later tick.
static void on_end(Record *record) {
    Session *session = session_of(record);
    if (session->is_dropped && session->state.is_closing && !session_is_ready(session))
        session_free(session);
}

void sessions_init(Sessions *sessions, Context *context) {
    sessions->context = context;
    sessions->kind = (RecordKind){
        .txn = &context->txn,
        .state_offset = offsetof(Session, state),
        .state_size = sizeof(SessionState),
        .retain = retain,
        .release = release,
        .before_undo = stop_watching,
        .after_undo = after_undo,
        .reindex = reindex,
        .on_timer = on_timer,
        .on_commit = on_commit,
        .on_end = on_end,
    };
    listeners_init(&sessions->listeners, secrets_number(&context->secrets));
}

void sessions_free(Sessions *sessions) {
    for (Session *session = LIST_FIRST(&sessions->all), *next = NULL; session; session = next) {
        next = LIST_NEXT(session, among_all);
        session_free(session);
    }
    listeners_free(&sessions->listeners);
    buffer_free(&sessions->draft);
    while (sessions->spare_count > 0)
        buffer_free(&sessions->spares[--sessions->spare_count]);
}

Session *session_new(Sessions *sessions, void *link, const PeerAddress *address) {
    Peer *peer = peers_find_or_add(&sessions->context->peers, address);
    Session *session = peer ? record_new(&sessions->kind, sizeof *session) : NULL;
    if (!session) {
        peer_release(peer);
        return NULL;
    }
    session->number = sessions->last_number = sessions->last_number % INT32_MAX + 1;
    session->link = link;
    session->peer = peer;
    session->deadline_ms = NEVER;
    LIST_INSERT_HEAD(&sessions->all, session, among_all);
    sessions->count++;
    session_wake(session);
    return session;
}

void session_follow(Session *session, Channel *channel, int seat) {
    session_touch(session);
    stop_watching(&session->record);
    session->state.channel = channel;
    session->state.seat = (int16_t)seat;
    start_watching(session);
}

void session_log_in(Session *session, Player *player) {
    SessionState *state = &session->state;
    player_retain(player);
    player_release(state->player);
    state->player = player;
    state->key_epoch = player ? player->state.key_epoch : 0;
    shared_text_assign(&state->name, NULL);
}
