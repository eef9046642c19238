#include "server/core/session/input.h"

static const char *unread(const Session *session) {
    return session->input.data ? session->input.data + session->state.input_used : "";
}

static size_t unread_size(const Session *session) {
    return session->input.length - session->state.input_used;
}

bool input_next_line(Session *session, Line *line) {
    SessionState *state = &session->state;
    state->input_used += (uint32_t)framer_next(
        &state->framer, unread(session), unread_size(session), session->has_ended_input, line);
    if (line->kind == LINE_UNFINISHED) return false;
    if (line->ending != ENDED_BY_EOF) state->prefers_lf = line->ending == ENDED_BY_LF;
    return true;
}

// Any web page can make a browser send a request here, with commands of its choosing as the body.
// So this looks at raw bytes: an overlong request line must not get past as a mere error.
bool input_is_http_request(const Session *session) {
    static const char *const starts[] = {
        "GET /",     "POST /",  "HEAD /", "PUT /",    "DELETE /", "PATCH /",  "OPTIONS /",
        "OPTIONS *", "TRACE /", "PRI *",  "CONNECT ", "GET http", "POST http"};
    if (session->state.has_spoken || session->state.framer.is_skipping) return false;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const size_t length = strlen(starts[i]);
        if (unread_size(session) >= length && memcmp(unread(session), starts[i], length) == 0)
            return true;
    }
    return false;
}

// Some telnet clients open with negotiation, which their user has not typed.
bool input_has_started_typing(const Session *session) {
    return session->state.framer.is_skipping ||
           (unread_size(session) > 0 && *unread(session) != '\xff');
}
