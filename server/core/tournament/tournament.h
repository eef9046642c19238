// Tournaments that are not yet done: who is in them, and who is there.
//
// The problem. A tournament must outlast a crash at any moment with no round lost or played twice,
// and its tables must stay readable for ever, while memory holds only what is going on.
//
// The way. Each pairing is an ordinary game, and each change to a tournament adds a row to the same
// commit as the round or command that caused it. Start-up rebuilds the unfinished tournaments from
// those rows. Standings are always read from the store, by a job.
//
// Commands only note what they want, and wake the tournament. It acts in its timer (schedule.c),
// which runs on game time, and so never while nothing can be stored.
#pragma once

#include "server/core/game/game.h"

static_assert(MAX_ENTRANTS <= 8 * sizeof(Bits), "a Bits holds a set of entrants");

typedef struct {
    PlayerId id;
    Player *player;          // NULL if they have been forgotten
    Session *session;        // their latest connection to ENTER, or NULL
    Game *game;              // of the pairing that they are in, or NULL
    Bits met;                // the slots of those that they have been paired with
    int64_t absent_since_ms; // NEVER while they are there
    int64_t stalled_ms;      // spent on moves that never came, in rounds lost on time in a row
    uint32_t half_points;
    int16_t starts;        // pairings begun as X, less those begun as O
    int16_t last_opponent; // a slot, or -1
    bool is_absent;        // away for the whole grace time; forfeits until they enter again
    bool has_withdrawn;
} Entrant;

// All that a rollback must put back.
typedef struct {
    TournamentPhase phase;
    int64_t since; // the Unix time at which that phase began
    int64_t due_ms;
    uint32_t pairing_count;
    PlayerId organiser; // NO_PLAYER once they are forgotten
    Bits entered;       // the slots in use
    Entrant entrants[MAX_ENTRANTS];
} TournamentState;

typedef struct Tournament {
    Record record;
    TournamentState state;
    Code code;
    TournamentTerms terms;
    Peer *peer;       // the address that opened it, and pays for its storage; NULL if nobody pays
    Job *opening_job; // see pairing.c
    HashNode by_code;
    LIST_ENTRY(Tournament) among_all;
    LIST_HEAD(, Follower) followers;
} Tournament;

typedef enum {
    TOURNAMENT_ENTERED,
    TOURNAMENT_WITHDRAWN,
    TOURNAMENT_ABSENT,
    TOURNAMENT_BEGUN,
    TOURNAMENT_PAIRED,
    TOURNAMENT_RESULT,
    TOURNAMENT_CLOSED, // a pairing ends in the middle of a round, which is left unscored
    TOURNAMENT_FINISHED,
} TournamentEventKind;

typedef struct {
    TournamentEventKind kind;
    const Tournament *tournament;
    const Entrant *entrant; // the entrant that the event is about, if any
    const Game *game;       // the game that it is about, if any
} TournamentEvent;

typedef struct {
    RecordKind kind;
    RecordKind follower_kind;
    Games *games;
    void (*observer)(const TournamentEvent *event);
    HashTable by_code;
    HashTable followers_by_session;
    LIST_HEAD(, Tournament) all; // including those that ended in this tick
} Tournaments;

void tournaments_init(Tournaments *tournaments, Games *games,
                      void (*observer)(const TournamentEvent *event), void (*on_timer)(Record *));
void tournaments_free(Tournaments *tournaments);

static inline Tournaments *tournaments_of(const Tournament *tournament) {
    return CONTAINER_OF(tournament->record.kind, Tournaments, kind);
}

static inline Context *tournament_context(const Tournament *tournament) {
    return tournaments_of(tournament)->games->context;
}

// Returns NULL if there is no such tournament, or if it is done.
Tournament *tournaments_find(const Tournaments *tournaments, Code code);
// Returns an empty tournament in TOURNAMENT_DONE for the caller to fill, or NULL if no memory.
Tournament *tournament_new(Tournaments *tournaments, Code code, const TournamentTerms *terms,
                           PlayerId organiser);

// Call one of these before changing the state. tournament_wake also makes its timer due.
TournamentState *tournament_touch(Tournament *tournament);
TournamentState *tournament_wake(Tournament *tournament);
void tournament_note_change(const Tournament *tournament); // for subscribers; waking does it too

void tournament_set_phase(Tournament *tournament, TournamentPhase phase);
TournamentRow tournament_row(const Tournament *tournament);

// NULL if that player is not entered.
Entrant *tournament_entrant(Tournament *tournament, PlayerId id);
// Both add a row for the store. tournament_add_entrant requires a free slot.
Entrant *tournament_add_entrant(Tournament *tournament, Player *player);
void tournament_set_withdrawn(Tournament *tournament, Entrant *entrant, bool has_withdrawn);
// Records who has met whom, for a pairing that is new or is read back from the store.
void tournament_note_pairing(Tournament *tournament, const uint8_t slots[SEATS]);

void tournament_emit(const Tournament *tournament, TournamentEventKind kind, const Entrant *entrant,
                     const Game *game);

// Call this at start-up, before the games are restored.
RestoreResult tournament_restore(Tournaments *tournaments, const TournamentQuery *stored,
                                 const PlayerSource *source);
// Links a restored game to its tournament. If that is missing, as in a salvaged file, the game
// carries on as an ordinary one.
void tournaments_adopt(Tournaments *tournaments, Game *game);
