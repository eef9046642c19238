// The line-by-line view: for pipes, dumb terminals and screen readers.
#pragma once

#include "client/app/app.h"

ViewOpener plain_open;
