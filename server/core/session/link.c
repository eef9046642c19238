#include "server/core/session/session.h"

void session_receive(Session *session, const char *bytes, size_t size) {
    if (session->state.is_closing) return;
    session_lend_buffer(session, &session->input);
    buffer_add(&session->input, bytes, size);
    session_wake(session);
}

void session_end_input(Session *session) {
    session->has_ended_input = true;
    session_wake(session);
}

void session_sent(Session *session, size_t size) {
    const bool was_paused = session->output.length >= PAUSE_AT_OUTPUT_BYTES;
    session_consume(session, &session->output, size);
    if (was_paused && session->output.length < PAUSE_AT_OUTPUT_BYTES) session_wake(session);
    if (session->state.is_closing && size > 0)
        session->deadline_ms = sessions_of(session)->context->clock.now.ms + FAREWELL_MS;
}

void session_drop(Session *session) {
    session->is_dropped = true;
    session->link = NULL;
    session_wake(session);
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

SessionFate session_fate(const Session *session) {
    if (session->is_broken || session->input.failed || session->output.failed)
        return SESSION_BROKEN;
    return session->state.is_closing && session->output.length == 0 ? SESSION_FINISHED
                                                                    : SESSION_OPEN;
}
