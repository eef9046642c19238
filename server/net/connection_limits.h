// Decides who may connect: so many in all, and so many from one address.
#pragma once

#include <sys/socket.h>

#include "common/util/hash_table.h"

enum { DEFAULT_MAX_PER_ADDRESS = 256 };

typedef struct PeerCount PeerCount;

typedef struct {
    size_t count;
    size_t max_count;
    size_t max_per_address;
    HashTable peer_counts;
    int64_t quiet_until_ms; // a flood of refusals must not flood the log
} ConnectionLimits;

bool connection_limits_init(ConnectionLimits *limits, size_t max_count, size_t max_per_address);
void connection_limits_free(ConnectionLimits *limits);

// Counts a connection in, unless it is over a limit. Its peer_count must be handed back on leaving.
bool connection_limits_enter(ConnectionLimits *limits, const struct sockaddr *peer,
                             PeerCount **peer_count);
void connection_limits_leave(ConnectionLimits *limits, PeerCount *peer_count);

void connection_limits_log_refusal(ConnectionLimits *limits, const char *limit);
