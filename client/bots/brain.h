// The view for --brain: another program makes the moves, and the results are printed.
#pragma once

#include "client/app/app.h"

ViewOpener brain_open;
