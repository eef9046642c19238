// What a WebSocket's server answers to its client's key, to show that it has understood the
// request. RFC 6455, section 4.2.2.
#pragma once

#include "common/util/util.h"

typedef struct {
    char text[32];
} AcceptKey;

bool accept_key_for(const char *key, AcceptKey *accept);
