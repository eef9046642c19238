#include "server/core/session/output.h"

#include "server/core/base/config.h"

static void queue_line(Core *core, Session *session, const char *prefix, const char *text,
                       size_t length) {
    SessionState *state = &session->state;
    session_touch(&core->sessions, session);
    if (state->is_slow || state->is_closing) return;

    const size_t prefix_length = strlen(prefix);
    const size_t size = prefix_length + length + (state->prefers_lf ? 1 : 2);
    char *line = buffer_extend(&session->output, size);
    if (line) {
        memcpy(line, prefix, prefix_length); // NOLINT(bugprone-not-null-terminated-result)
        memcpy(line + prefix_length, text, length);
        line[prefix_length + length] = '\r';
        line[size - 1] = '\n';
    }
    // Its own commands pause long before this, so only other people's moves can get it here.
    if (session->output.length > MAX_OUTPUT_BYTES) {
        state->is_slow = true;
        session_wake(&core->sessions, session);
    }
}

// A session that misses a line would be out of step for good, so it is closed.
static bool draft_is_whole(Core *core, Session *session) {
    if (!core->draft.failed) return true;
    session_touch(&core->sessions, session);
    session->is_broken = true;
    return false;
}

void outbox_send(Core *core, Session *session) {
    if (draft_is_whole(core, session))
        queue_line(core, session, "", core->draft.data, core->draft.length);
}

void outbox_send_comments(Core *core, Session *session) {
    if (!draft_is_whole(core, session)) return;
    for (const char *line = buffer_text(&core->draft); *line;) {
        const size_t length = strcspn(line, "\n");
        queue_line(core, session, length > 0 ? "# " : "#", line, length);
        line += length + (line[length] == '\n');
    }
}

void outbox_broadcast(Core *core, const Game *game, const Session *except) {
    for (Session *session = NULL; (session = game_next_session(game, session));)
        if (session != except) outbox_send(core, session);
}
