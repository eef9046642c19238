#include "server/core/session/input.h"

#include "server/core/base/config.h"
#include "server/core/game/seats.h"
#include "server/core/protocol/dispatch.h"
#include "server/core/protocol/help_text.h"

static const char *unread(const Session *session) {
    return session->input.data ? session->input.data + session->state.input_used : "";
}

static size_t unread_size(const Session *session) {
    return session->input.length - session->state.input_used;
}

// Any web page can make a browser send a request here, with commands of its choosing as the body.
// So this looks at raw bytes: an overlong request line must not get past as a mere error.
static bool starts_http_request(const Session *session) {
    static const char *const starts[] = {
        "GET /",     "POST /",  "HEAD /", "PUT /",    "DELETE /", "PATCH /",  "OPTIONS /",
        "OPTIONS *", "TRACE /", "PRI *",  "CONNECT ", "GET http", "POST http"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const size_t length = strlen(starts[i]);
        if (unread_size(session) >= length && memcmp(unread(session), starts[i], length) == 0)
            return true;
    }
    return false;
}

static void turn_away_browser(Core *core, Session *session) {
    buffer_add_text(&session->output, "HTTP/1.1 400 Bad Request\r\n"
                                      "Content-Type: text/plain\r\n"
                                      "Connection: close\r\n\r\n"
                                      "This port speaks the ttt line protocol, not HTTP.\n"
                                      "Connect with ttt-client or netcat.\n");
    seating_dismiss(core, session, NULL);
}

// False when there is no whole line to run.
static bool run_next_line(Core *core, Session *session) {
    SessionState *state = &session->state;
    if (!state->has_spoken && !state->framer.is_skipping && starts_http_request(session)) {
        turn_away_browser(core, session);
        return true;
    }
    Line line;
    state->input_used += (uint32_t)framer_next(
        &state->framer, unread(session), unread_size(session), session->has_ended_input, &line);
    if (line.kind == LINE_UNFINISHED) return false;
    if (line.ending != ENDED_BY_EOF) state->prefers_lf = line.ending == ENDED_BY_LF;
    dispatch_line(core, session, &line);
    changes_refile(&core->changes, &core->lobby);
    return true;
}

// True when every line received so far has been answered.
static bool run_lines(Core *core, Session *session) {
    SessionState *state = &session->state;
    if (state->job && state->job->is_finished) dispatch_finished_job(core, session);
    for (int count = 0; !state->is_closing && !state->job; count++) {
        if (session->output.length >= PAUSE_AT_OUTPUT_BYTES) return false; // core_sent wakes it
        if (count == MAX_LINES_PER_TURN || !changes_have_room(&core->changes)) {
            session_wake(&core->sessions, session);
            return false;
        }
        if (!run_next_line(core, session)) return true;
    }
    return false;
}

// Some telnet clients open with negotiation, which their user has not typed.
static bool has_started_typing(const Session *session) {
    return session->state.framer.is_skipping ||
           (unread_size(session) > 0 && *unread(session) != '\xff');
}

static bool was_active(const Session *session) {
    return session->state.job || session->output.length > session->committed_output;
}

static void meet_deadline(Core *core, Session *session) {
    if (session->state.is_greeted) {
        seating_dismiss(core, session, "idle");
        return;
    }
    session->state.is_greeted = true;
    if (!has_started_typing(session)) help_welcome(core, session);
}

static void serve(Core *core, Session *session) {
    if (core->is_shutting_down || session->state.is_slow) {
        seating_dismiss(core, session, core->is_shutting_down ? "shutdown" : "slow");
        return;
    }
    const bool is_answered = session_fate(session) != SESSION_BROKEN && run_lines(core, session);
    if (session->state.is_closing) return;
    if (!changes_have_room(&core->changes))
        session_wake(&core->sessions, session);
    else if (session->is_dropped || (is_answered && session->has_ended_input))
        seating_dismiss(core, session, NULL);
    else if (core->clock.now_ms >= session->deadline_ms && !was_active(session))
        meet_deadline(core, session);
}

void intake_run(Core *core, Session *session) {
    session_touch(&core->sessions, session);
    if (!session->state.is_closing)
        serve(core, session);
    else if (session->committed.is_closing && core->clock.now_ms >= session->deadline_ms)
        session->is_broken = true;
    changes_refile(&core->changes, &core->lobby);
}
