// What the server has done since it started.
#pragma once

#include <stdint.h>

#include "server/core/context/errors.h"

typedef struct {
    uint64_t moves;
    uint64_t rounds;
    uint64_t errors[ERROR_COUNT];
} Counters;
