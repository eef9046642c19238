#include "server/core/session/session.h"

#include <stdlib.h>

#include "server/core/base/config.h"
#include "server/core/base/jobs.h"

void sessions_init(Sessions *sessions) {
    STAILQ_INIT(&sessions->ready);
    STAILQ_INIT(&sessions->touched);
    STAILQ_INIT(&sessions->dead);
}

static void session_free(Sessions *sessions, Session *session) {
    LIST_REMOVE(session, among_all);
    sessions->count--;
    timers_set(&sessions->timers, &session->timer, NEVER);
    job_release(session->state.job);
    name_release(session->state.name);
    name_release(session->committed.name);
    buffer_free(&session->input);
    buffer_free(&session->output);
    session_show(session, NULL);
    free(session->committed.shown);
    free(session);
}

void sessions_free(Sessions *sessions) {
    for (Session *session = LIST_FIRST(&sessions->all), *next = NULL; session; session = next) {
        next = LIST_NEXT(session, among_all);
        session_free(sessions, session);
    }
    timers_free(&sessions->timers);
}

Session *session_new(Sessions *sessions, void *link) {
    if (!timers_reserve(&sessions->timers, sessions->count + 1)) return NULL;
    Session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->link = link;
    session->deadline_ms = NEVER;
    LIST_INSERT_HEAD(&sessions->all, session, among_all);
    sessions->count++;
    session_wake(sessions, session);
    return session;
}

void session_wake(Sessions *sessions, Session *session) {
    if (session->is_ready) return;
    session->is_ready = true;
    sessions->ready_count++;
    STAILQ_INSERT_TAIL(&sessions->ready, session, in_ready);
}

Session *sessions_next_ready(Sessions *sessions) {
    Session *session = STAILQ_FIRST(&sessions->ready);
    STAILQ_REMOVE_HEAD(&sessions->ready, in_ready);
    sessions->ready_count--;
    session->is_ready = false;
    return session;
}

void session_attach(Session *session, Game *game, Role role) {
    session->state.game = game;
    session->state.role = role;
    if (role == ROLE_WATCHER)
        LIST_INSERT_HEAD(&game->watchers, session, watching);
    else
        game->players[role] = session;
}

void session_detach(Session *session) {
    Game *game = session->state.game;
    if (!game) return;
    if (session->state.role == ROLE_WATCHER)
        LIST_REMOVE(session, watching);
    else
        game->players[session->state.role] = NULL;
    session->state.game = NULL;
}

void session_show(Session *session, Board *board) {
    if (session->state.shown != session->committed.shown) free(session->state.shown);
    session->state.shown = board;
}

static void copy_state(SessionState *to, const SessionState *from) {
    name_assign(&to->name, from->name);
    if (to->job != from->job) job_release(to->job);
    if (to->shown != from->shown) free(to->shown);
    *to = *from;
}

static int64_t next_deadline_ms(const Session *session, int64_t now_ms, int idle_s) {
    const SessionState *state = &session->state;
    if (state->is_closing)
        return session->committed.is_closing ? session->deadline_ms : now_ms + FAREWELL_MS;
    if (!state->is_greeted) return smaller(session->deadline_ms, now_ms + WELCOME_AFTER_MS);
    return state->game || state->job ? NEVER : now_ms + (int64_t)idle_s * 1000;
}

void sessions_commit(Sessions *sessions, int64_t now_ms, int idle_s) {
    Session *session = NULL;
    STAILQ_FOREACH (session, &sessions->touched, in_touched) {
        session->deadline_ms = next_deadline_ms(session, now_ms, idle_s);
        timers_set(&sessions->timers, &session->timer, session->deadline_ms);
        buffer_consume(&session->input, session->state.input_used);
        session->state.input_used = 0;
        copy_state(&session->committed, &session->state);
    }
}

void sessions_roll_back(Sessions *sessions) {
    // In two passes, as a seat may have gone from one session to another.
    Session *session = NULL;
    STAILQ_FOREACH (session, &sessions->touched, in_touched) {
        session_detach(session);
    }
    STAILQ_FOREACH (session, &sessions->touched, in_touched) {
        copy_state(&session->state, &session->committed);
        if (session->state.game) session_attach(session, session->state.game, session->state.role);
        session->output.length = session->committed_output;
        session_wake(sessions, session);
    }
}

Session *sessions_next_touched(Sessions *sessions) {
    for (Session *session = NULL; (session = STAILQ_FIRST(&sessions->touched));) {
        STAILQ_REMOVE_HEAD(&sessions->touched, in_touched);
        session->is_touched = false;
        if (!session->is_dropped) return session;
        if (session->state.is_closing) STAILQ_INSERT_TAIL(&sessions->dead, session, in_touched);
    }
    return NULL;
}

void sessions_reap(Sessions *sessions) {
    for (Session *session = STAILQ_FIRST(&sessions->dead), *next = NULL; session; session = next) {
        next = STAILQ_NEXT(session, in_touched);
        // One that was woken meanwhile, as by its job, is in a queue. It is back next turn.
        if (!session->is_ready) session_free(sessions, session);
    }
    STAILQ_INIT(&sessions->dead);
}

void *session_link(const Session *session) {
    return session->link;
}

const Buffer *session_output(const Session *session) {
    return &session->output;
}

bool session_wants_input(const Session *session) {
    return !session->has_ended_input &&
           (session->state.is_closing || session->input.length < PAUSE_AT_INPUT_BYTES);
}

bool session_is_searching(const Session *session) {
    return session->state.job && session->state.job->kind == JOB_SOLVE;
}

SessionFate session_fate(const Session *session) {
    if (session->is_broken || session->input.failed || session->output.failed)
        return SESSION_BROKEN;
    return session->state.is_closing && session->output.length == 0 ? SESSION_FINISHED
                                                                    : SESSION_OPEN;
}
