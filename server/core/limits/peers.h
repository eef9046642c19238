// What the core keeps for each address: its place in the scheduler's queue, and its rate limits. A
// Peer outlives the address's connections until those limits have recovered, so reconnecting gains
// nothing. A rollback puts none of this back.
#pragma once

#include <sys/queue.h>

#include "common/util/fair_queue.h"
#include "common/util/hash_table.h"
#include "common/util/rate_limit.h"
#include "server/core/limits/address.h"
#include "server/core/limits/clock.h"
#include "server/core/rows/tournament_rows.h"
#include "server/core/txn/transaction.h"

typedef struct {
    Record record; // for its timer
    PeerAddress address;
    HashNode by_key;
    size_t references;
    RateLimit storage; // in bytes, of the database and the log together
    RateLimit registrations;
    RateLimit wrong_codes;
    size_t chat_bytes;
    int64_t quiet_until_ms; // no "address_slowed" line is logged before this time

    // Owned by session/scheduler.c.
    FairNode in_line;
    FairQueue ready_sessions;

    // Owned by game/registry.c: of the games that it opened, those with no player connected.
    size_t held_count;
    TAILQ_HEAD(, Game) expendable_games; // the oldest first
} Peer;

typedef struct {
    RecordKind kind;
    const Clock *clock;
    HashTable by_key;
} Peers;

void peers_init(Peers *peers, Txn *txn, const Clock *clock, uint64_t seed);
void peers_free(Peers *peers);

// The caller must release the peer. Returns NULL when out of memory.
Peer *peers_find_or_add(Peers *peers, const PeerAddress *address);

// These all accept NULL, which stands for the server itself.
Peer *peer_retain(Peer *peer);
void peer_release(Peer *peer);
bool peer_has_storage_left(const Peer *peer);
void peer_use_storage(Peer *peer, size_t bytes);
void peer_pay_for_row(Peer *peer, RowType type, const void *row);

// A tournament pays for all rounds of a pairing when it makes the pairing. So a pairing that has
// been made never waits for the disk. `name_bytes` is the length of both names together.
void peer_pay_for_pairing(Peer *peer, const TournamentTerms *terms, size_t name_bytes);
