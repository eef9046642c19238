// --state and --solve: answers about boards, with no server.
#pragma once

#include "client/options.h"

// Returns the exit status.
int report_run(const Options *options);
