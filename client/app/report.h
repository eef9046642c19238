// --state and --solve: answers about boards, with no server.
#pragma once

#include "client/app/options.h"

// Returns the exit status.
int report_run(const Options *options);
