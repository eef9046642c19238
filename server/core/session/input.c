#include "server/core/session/session.h"

#define TELNET_COMMAND_START '\xff'
#define TELNET_DO_TIMING_MARK "\xff\xfd\x06"
#define TELNET_WILL_TIMING_MARK "\xff\xfb\x06"

static const char *unread(const Session *session) {
    return session->input.data ? session->input.data + session->state.input_used : "";
}

static size_t unread_size(const Session *session) {
    return session->input.length - session->state.input_used;
}

// After Ctrl-C, telnet asks for a timing mark, and hides all output until it gets one (RFC 860).
static void answer_timing_marks(Session *session, size_t size) {
    size_t count = 0;
    for (size_t at = 0; at + 3 <= size && count < UINT8_MAX; at++)
        if (memcmp(unread(session) + at, TELNET_DO_TIMING_MARK, 3) == 0) count++;
    for (; session->state.timing_marks < count; session->state.timing_marks++)
        buffer_add_text(&session->output, TELNET_WILL_TIMING_MARK);
}

bool input_next_line(Session *session, Line *line) {
    SessionState *state = &session->state;
    const size_t used = framer_next(&state->framer, unread(session), unread_size(session),
                                    session->has_ended_input, line);
    const size_t seen = line->kind == LINE_UNFINISHED ? unread_size(session) : used;
    if (!line->is_plain) answer_timing_marks(session, seen);
    if (line->kind != LINE_UNFINISHED) state->timing_marks = 0;
    state->input_used += (uint32_t)used;
    context_charge(sessions_of(session)->context, COST_OF_LINE + (int64_t)seen * COST_OF_BYTE_IN);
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
           (unread_size(session) > 0 && *unread(session) != TELNET_COMMAND_START);
}
