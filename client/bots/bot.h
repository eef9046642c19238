// The view for --bot: another program makes the moves, and the results are printed.
#pragma once

#include "client/app/app.h"

ViewOpener bot_open;
