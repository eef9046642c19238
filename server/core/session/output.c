#include "server/core/session/session.h"

// Returns the size that the line takes.
ALWAYS_INLINE size_t queue_line(Session *session, size_t offset, const char *prefix,
                                const char *text, size_t length) {
    SessionState *state = &session->state;
    Buffer *output = &session->output;
    if (!record_is_touched(&session->record)) session_touch(session); // no index depends on output
    if (state->is_slow || state->is_closing) return 0;

    const size_t prefix_length = strlen(prefix);
    const size_t size = prefix_length + length + (state->prefers_lf ? 1 : 2);
    context_charge(sessions_of(session)->context, (int64_t)size * COST_OF_BYTE_OUT);
    const size_t size_behind = output->length - offset;
    session_lend_buffer(session, output);
    if (!buffer_extend(output, size)) return 0;
    char *line = output->data + offset;
    if (size_behind > 0) memmove(line + size, line, size_behind);
    memcpy(line, prefix, prefix_length); // NOLINT(bugprone-not-null-terminated-result)
    memcpy(line + prefix_length, text, length);
    line[prefix_length + length] = '\r';
    line[size - 1] = '\n';

    // The session's own commands pause long before this limit, so only events can reach it.
    if (output->length > MAX_OUTPUT_BYTES) {
        state->is_slow = true;
        session_wake(session);
    }
    return size;
}

// A session that misses a line would be out of step for good, so it is closed.
static Buffer *draft_or_break_session(Session *session) {
    Buffer *draft = &sessions_of(session)->draft;
    if (!draft->failed) return draft;
    session_touch(session);
    session->is_broken = true;
    return NULL;
}

size_t output_insert(Session *session, size_t offset) {
    const Buffer *draft = draft_or_break_session(session);
    return draft ? offset + queue_line(session, offset, "", draft->data, draft->length) : offset;
}

void output_send(Session *session) {
    output_insert(session, session->output.length);
}

void output_send_as(Session *session, const char *start, size_t skipped) {
    const Buffer *draft = draft_or_break_session(session);
    if (draft)
        queue_line(session, session->output.length, start, draft->data + skipped,
                   draft->length - skipped);
}

// How much of a line fits an 80-column terminal, after its prefix, without splitting a word.
static size_t fitting_length(const char *line, size_t room) {
    const size_t whole = strcspn(line, "\n");
    size_t length = room;
    if (whole <= room) return whole;
    while (length > 0 && line[length] != ' ')
        length--;
    return length > 0 ? length : strcspn(line, " \n");
}

void output_send_comments(Session *session) {
    enum { COLUMNS = 78 };
    Buffer *draft = draft_or_break_session(session);
    const char *prefix = "# ";
    for (const char *line = draft ? buffer_text(draft) : ""; *line;) {
        const size_t length = fitting_length(line, COLUMNS - strlen(prefix));
        queue_line(session, session->output.length, length > 0 ? prefix : "#", line, length);
        line += length;
        prefix = *line == ' ' ? "#   " : "# ";
        line += *line == '\n' ? 1 : strspn(line, " ");
    }
}
