// Composing a line once, and queueing it for any number of sessions.
#pragma once

#include "server/core/world.h"

// Starts a new draft with that text, and returns it for more.
static inline Buffer *outbox_draft(Core *core, const char *start) {
    buffer_clear(&core->draft);
    buffer_add_text(&core->draft, start);
    return &core->draft;
}

// Queues the draft as one line.
void outbox_send(Core *core, Session *session);

// Queues each line of the draft as a `#` line.
void outbox_send_comments(Core *core, Session *session);

// Queues the draft for everyone in the game but one (or NULL).
void outbox_broadcast(Core *core, const Game *game, const Session *except);
