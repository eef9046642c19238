#include "server/net/connection_limits.h"

#include "common/os/log.h"
#include "common/os/system.h"

void connection_limits_init(ConnectionLimits *limits, const LimitsConfig *config) {
    *limits = (ConnectionLimits){.config = *config};
    hash_table_init(&limits->peers, random_number());
}

PeerAddress connection_limits_address(const ConnectionLimits *limits, Ip ip) {
    return peer_address_of(ip, networks_contain(&limits->config.exempt, ip));
}

void connection_limits_log_refusal(ConnectionLimits *limits, const char *limit,
                                   const char *address) {
    if (log_may_repeat(&limits->quiet_until_ms))
        log_event(LOG_WARN, "refusing_connections", "limit", limit, "address", address, NULL);
}

NetPeer *connection_limits_enter(ConnectionLimits *limits, const PeerAddress *address) {
    HashNode *node = hash_table_find(&limits->peers, address->key);
    NetPeer *peer = node ? CONTAINER_OF(node, NetPeer, by_key) : NULL;
    const char *limit = NULL;
    if (limits->count >= limits->config.max_count && address->key != OPERATOR_KEY)
        limit = "max-connections";
    else if (peer && !address->is_exempt &&
             peer->connection_count >= limits->config.max_per_address)
        limit = "max-per-address";
    else if (!peer && !(peer = calloc(1, sizeof *peer)))
        limit = "memory";
    if (limit) {
        connection_limits_log_refusal(limits, limit, address->text);
        return NULL;
    }
    hash_table_set(&limits->peers, &peer->by_key, address->key);
    peer->limits = limits;
    peer->address = *address;
    peer->connection_count++;
    limits->count++;
    return peer;
}

void connection_limits_free_if_unused(ConnectionLimits *limits, NetPeer *peer) {
    if (peer->connection_count > 0 || peer->task_count > 0) return;
    hash_table_set(&limits->peers, &peer->by_key, NO_KEY);
    free(peer);
}

void connection_limits_leave(ConnectionLimits *limits, NetPeer *peer) {
    limits->count--;
    peer->connection_count--;
    connection_limits_free_if_unused(limits, peer);
}
