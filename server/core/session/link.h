// What the edge may do with a session. These only take note: the work is done in the next tick.
#pragma once

#include "common/util/buffer.h"

typedef struct Session Session;

typedef enum {
    SESSION_OPEN,
    SESSION_FINISHED, // all output has been sent: close the connection gracefully
    SESSION_BROKEN,   // close it now, and send nothing more
} SessionFate;

void session_receive(Session *session, const char *bytes, size_t size);
void session_end_input(Session *session);
void session_sent(Session *session, size_t size);
void session_drop(Session *session); // the edge must then forget the session

void *session_link(const Session *session); // as given to core_connect
const Buffer *session_output(const Session *session);
bool session_wants_input(const Session *session);
SessionFate session_fate(const Session *session);
