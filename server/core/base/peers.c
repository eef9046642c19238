#include "server/core/base/peers.h"

#include <stdlib.h>

#include "server/core/base/config.h"

static Peers *peers_of(const Peer *peer) {
    return CONTAINER_OF(peer->record.kind, Peers, kind);
}

static int64_t now_ms(const Peer *peer) {
    return peers_of(peer)->clock->now.ms;
}

static int64_t forgotten_at_ms(const Peer *peer) {
    return larger(larger(peer->storage.full_at_ms, peer->registrations.full_at_ms),
                  peer->quiet_until_ms);
}

static void peer_free(Peer *peer) {
    hash_table_set(&peers_of(peer)->by_key, &peer->by_key, NO_KEY);
    record_destroy(&peer->record);
    free(peer);
}

// Nothing points to it, and it is never touched, so it need not wait for the end of the tick.
static void on_timer(Record *record) {
    peer_free(CONTAINER_OF(record, Peer, record));
}

bool peers_init(Peers *peers, Txn *txn, const Clock *clock, uint64_t seed) {
    peers->kind = (RecordKind){.txn = txn, .on_timer = on_timer};
    peers->clock = clock;
    return hash_table_init(&peers->by_key, seed);
}

void peers_free(Peers *peers) {
    for (HashNode *node = hash_table_drain(&peers->by_key), *next = NULL; node; node = next) {
        next = node->next;
        peer_free(CONTAINER_OF(node, Peer, by_key));
    }
    hash_table_free(&peers->by_key);
}

Peer *peers_find_or_add(Peers *peers, const PeerAddress *address) {
    HashNode *node = hash_table_find(&peers->by_key, address->key);
    if (node) return peer_retain(CONTAINER_OF(node, Peer, by_key));
    Peer *peer = calloc(1, sizeof *peer);
    if (!peer || !record_init(&peer->record, &peers->kind)) {
        free(peer);
        return NULL;
    }
    peer->address = *address;
    TAILQ_INIT(&peer->expendable_games);
    hash_table_set(&peers->by_key, &peer->by_key, address->key);
    return peer_retain(peer);
}

Peer *peer_retain(Peer *peer) {
    if (peer && peer->references++ == 0) record_set_timer(&peer->record, NEVER);
    return peer;
}

void peer_release(Peer *peer) {
    if (peer && --peer->references == 0) record_set_timer(&peer->record, forgotten_at_ms(peer));
}

bool peer_has_storage_left(const Peer *peer) {
    return !peer || !rate_limit_is_spent(peer->storage, now_ms(peer),
                                         STORAGE_BURST_BYTES / STORAGE_BYTES_PER_MS, 1);
}

void peer_use_storage(Peer *peer, size_t bytes) {
    if (peer && !peer->address.is_exempt)
        rate_limit_spend(&peer->storage, now_ms(peer), (int)(bytes / STORAGE_BYTES_PER_MS) + 1);
}
