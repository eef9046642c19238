#include "server/core/limits/peers.h"

#include "server/core/limits/config.h"

// The room that rows take in the database, with their indexes, apart from their names and moves.
enum {
    ROUND_BYTES = 100,
    SERIES_BYTES = 120, // its row among the closed games
    RIVALS_BYTES = 250, // what the first round of two players may add: their score, and two ratings
    PAIRING_BYTES = 50,
    TOURNAMENT_BYTES = 200 + 20 * MAX_ENTRANTS,
};

static Peers *peers_of(const Peer *peer) {
    return CONTAINER_OF(peer->record.kind, Peers, kind);
}

static int64_t now_ms(const Peer *peer) {
    return peers_of(peer)->clock->now.ms;
}

static int64_t forgotten_at_ms(const Peer *peer) {
    return larger(larger(peer->storage.full_at_ms, peer->registrations.full_at_ms),
                  larger(peer->wrong_codes.full_at_ms, peer->quiet_until_ms));
}

static void peer_free(HashNode *node) {
    Peer *peer = CONTAINER_OF(node, Peer, by_key);
    hash_table_set(&peers_of(peer)->by_key, node, NO_KEY);
    record_free(&peer->record);
}

// Nothing refers to the peer and it is never in the undo log, so it can be freed in mid-tick.
static void on_timer(Record *record) {
    peer_free(&CONTAINER_OF(record, Peer, record)->by_key);
}

void peers_init(Peers *peers, Txn *txn, const Clock *clock, uint64_t seed) {
    peers->kind = (RecordKind){.txn = txn, .on_timer = on_timer};
    peers->clock = clock;
    hash_table_init(&peers->by_key, seed);
}

void peers_free(Peers *peers) {
    hash_table_free(&peers->by_key, peer_free);
}

Peer *peers_find_or_add(Peers *peers, const PeerAddress *address) {
    HashNode *node = hash_table_find(&peers->by_key, address->key);
    if (node) return peer_retain(CONTAINER_OF(node, Peer, by_key));
    Peer *peer = record_new(&peers->kind, sizeof *peer);
    if (!peer) return NULL;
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
    return !peer || !rate_limit_is_exceeded(peer->storage, now_ms(peer),
                                            STORAGE_BURST_BYTES / STORAGE_BYTES_PER_MS, 1);
}

void peer_use_storage(Peer *peer, size_t bytes) {
    if (peer && !peer->address.is_exempt)
        rate_limit_spend(&peer->storage, now_ms(peer), (int)(bytes / STORAGE_BYTES_PER_MS) + 1);
}

static size_t round_bytes(size_t name_bytes, int move_count) {
    return ROUND_BYTES + name_bytes + sizeof "0,0" * (size_t)move_count;
}

// SQLite's pages are never quite full, so a quarter is added.
static void pay_for_bytes(Peer *peer, size_t bytes) {
    peer_use_storage(peer, bytes * 5 / 4);
}

void peer_pay_for_row(Peer *peer, RowType type, const void *row) {
    if (type == ROW_TOURNAMENT)
        pay_for_bytes(peer, TOURNAMENT_BYTES + strlen(((const TournamentRow *)row)->terms.title));
    if (type != ROW_ROUND) return;
    const RoundRow *round = row;
    size_t bytes =
        round_bytes(strlen(round->x_name.text) + strlen(round->o_name.text), round->moves.count);
    if (round->round == 1) bytes += SERIES_BYTES;
    if (round->round == 1 && round->x_player && round->o_player) bytes += RIVALS_BYTES;
    pay_for_bytes(peer, bytes);
}

void peer_pay_for_pairing(Peer *peer, const TournamentTerms *terms, size_t name_bytes) {
    const int most_moves = terms->settings.rules.n * terms->settings.rules.n;
    pay_for_bytes(peer, PAIRING_BYTES + SERIES_BYTES + RIVALS_BYTES +
                            (size_t)terms->rounds * round_bytes(name_bytes, most_moves));
}
