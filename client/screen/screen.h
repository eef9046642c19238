// The full-screen view. A build without it links absent.c instead of the rest of this folder.
#pragma once

#include "client/app/app.h"

// Whether standard input and output are a terminal that can show it.
bool screen_is_possible(void);

ViewOpener screen_open;
