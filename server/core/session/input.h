// Reading a session's input. Nothing is taken out of its buffer before the commit.
#pragma once

#include "server/core/session/session.h"

// Returns false when there is no whole line.
bool input_next_line(Session *session, Line *line);

bool input_is_http_request(const Session *session);
bool input_has_started_typing(const Session *session);
