// How much the log says. The core composes lines for it, and common/os/log.c writes them.
#pragma once

#include "common/util/util.h"

typedef enum { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG } LogLevel;

static const char *const log_level_words[] UNUSED = {"error", "warn", "info", "debug", NULL};
