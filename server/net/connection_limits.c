#include "server/net/connection_limits.h"

#include <netinet/in.h>
#include <stdlib.h>

#include "os/log.h"
#include "os/system.h"

enum { QUIET_MS = 10000 };

struct PeerCount {
    HashNode node;
    size_t count;
};

bool connection_limits_init(ConnectionLimits *limits, size_t max_count, size_t max_per_address) {
    uint64_t seed = 0;
    random_bytes(&seed, sizeof seed);
    *limits = (ConnectionLimits){.max_count = max_count, .max_per_address = max_per_address};
    return hash_table_init(&limits->peer_counts, seed);
}

void connection_limits_free(ConnectionLimits *limits) {
    hash_table_free(&limits->peer_counts);
}

static uint64_t big_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

// Above all IPv6 unicast prefixes, among the multicast ones, which nobody connects from.
static uint64_t ipv4_key(const uint8_t bytes[4]) {
    return bytes[0] == IN_LOOPBACKNET ? NO_KEY : UINT64_C(0xff) << 56 | big_endian(bytes, 4);
}

// NO_KEY for loopback, which is exempt. One IPv6 customer has a whole /64, so that is one
// address.
static uint64_t address_key(const struct sockaddr *peer) {
    if (peer->sa_family == AF_INET)
        return ipv4_key(
            (const uint8_t *)&((const struct sockaddr_in *)(const void *)peer)->sin_addr);
    const struct in6_addr *address = &((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr;
    return IN6_IS_ADDR_V4MAPPED(address) ? ipv4_key(address->s6_addr + 12)
                                         : big_endian(address->s6_addr, 8);
}

void connection_limits_log_refusal(ConnectionLimits *limits, const char *limit) {
    const int64_t now_ms = monotonic_ms();
    if (now_ms < limits->quiet_until_ms) return;
    limits->quiet_until_ms = now_ms + QUIET_MS;
    log_event(LOG_WARN, "refusing_connections", "limit", limit, NULL);
}

static bool refuse(ConnectionLimits *limits, const char *limit) {
    connection_limits_log_refusal(limits, limit);
    return false;
}

bool connection_limits_enter(ConnectionLimits *limits, const struct sockaddr *peer,
                             PeerCount **peer_count) {
    *peer_count = NULL;
    if (limits->count >= limits->max_count) return refuse(limits, "max-connections");
    const uint64_t key = address_key(peer);
    if (key != NO_KEY) {
        HashNode *node = hash_table_find(&limits->peer_counts, key);
        PeerCount *found = node ? CONTAINER_OF(node, PeerCount, node) : calloc(1, sizeof *found);
        if (!found) return refuse(limits, "memory");
        if (node && found->count >= limits->max_per_address)
            return refuse(limits, "max-per-address");
        hash_table_set(&limits->peer_counts, &found->node, key);
        found->count++;
        *peer_count = found;
    }
    limits->count++;
    return true;
}

void connection_limits_leave(ConnectionLimits *limits, PeerCount *peer_count) {
    limits->count--;
    if (!peer_count || --peer_count->count > 0) return;
    hash_table_set(&limits->peer_counts, &peer_count->node, NO_KEY);
    free(peer_count);
}
