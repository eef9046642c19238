// Gives a session its share of a turn: cuts its input into lines, and sees to its deadlines.
#pragma once

#include "server/core/world.h"

void intake_run(Core *core, Session *session);
