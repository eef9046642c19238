// From a line to the command that it names.
#pragma once

#include "common/wire/framer.h"
#include "server/core/world.h"

void dispatch_line(Core *core, Session *session, Line *line);

// Gives the reply that waited for the session's job.
void dispatch_finished_job(Core *core, Session *session);
