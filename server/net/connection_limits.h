// Limits the number of connections, both in total and from each address.
#pragma once

#include "common/util/fair_queue.h"
#include "common/util/hash_table.h"
#include "server/core/limits/address.h"

enum { DEFAULT_MAX_PER_ADDRESS = 256 };

// An address that has connections.
typedef struct {
    HashNode by_key;
    struct ConnectionLimits *limits;
    PeerAddress address;
    size_t connection_count;
    size_t task_count;

    // Owned by tasks.c.
    FairNode in_line;
    FairQueue tasks;
} NetPeer;

typedef struct {
    size_t max_count;
    size_t max_per_address;
    Networks exempt;
} LimitsConfig;

typedef struct ConnectionLimits {
    LimitsConfig config;
    size_t count;
    HashTable peers;
    int64_t quiet_until_ms;
} ConnectionLimits;

void connection_limits_init(ConnectionLimits *limits, const LimitsConfig *config);

PeerAddress connection_limits_address(const ConnectionLimits *limits, Ip ip);

// Counts a new connection. Returns the peer for connection_limits_leave, or NULL if over a limit.
NetPeer *connection_limits_enter(ConnectionLimits *limits, const PeerAddress *address);
void connection_limits_leave(ConnectionLimits *limits, NetPeer *peer);

void connection_limits_free_if_unused(ConnectionLimits *limits, NetPeer *peer);
void connection_limits_log_refusal(ConnectionLimits *limits, const char *limit,
                                   const char *address);
