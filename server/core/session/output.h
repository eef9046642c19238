// Composing a line once, and queueing it for any number of sessions. It leaves after the commit.
#pragma once

#include "server/core/session/session.h"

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
