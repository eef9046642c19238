// Transactions over records of any kind: games, sessions, counters, whatever comes next.
//
// The problem. Nobody may hear of a change before it is stored, but storing each command by itself
// would be slow. So a whole tick's commands run in memory first and are stored together. If that
// fails, all of them must be undone, perhaps at the very moment that memory has run out.
//
// The guarantee. Rolling back restores every record to its state at the start of the tick, and
// cannot fail. No record is freed before txn_end, so no pointer goes stale during a tick.
//
// The way. A record keeps all that may change in one struct, its state. The first record_touch of
// a tick copies that struct to the undo log, and a rollback copies it back. Each record reserves
// its room in the log, and in the timer heap, when it is made; so one command may touch any number
// of records. Indexes and timers are never undone. They are worked out from the state again, by
// the kind's `reindex`, after each command and after a rollback.
//
// A kind of record is a RecordKind filled in by its owner. Nothing here knows any of them.
#pragma once

#include "server/core/txn/timers.h"

typedef struct Journal Journal;
typedef struct RecordKind RecordKind;

// The first member of whatever takes part in transactions.
typedef struct Record {
    RecordKind *kind;
    uint32_t undo_at; // 1 + the offset of its entry in the undo log; 0 until touched in this tick
    Timer timer;
} Record;

// Game time stands still while players cannot move: see clock.h.
typedef enum { REAL_TIME, GAME_TIME, TIME_BASES } TimeBase;

typedef struct {
    char *undo_log;
    size_t length;
    size_t reserved; // what the log would hold if every record were touched
    size_t capacity;
    size_t changed_count; // of records, in this tick
    uint32_t unindexed;   // the first of a chain of entries that await `reindex`, as in undo_at
    Timers timers[TIME_BASES];
    size_t record_counts[TIME_BASES];
    bool is_read_only; // the tick is being run again, after its commit failed
} Txn;

// Lives inside the records' owner, so a record leads to its owner. Every function is optional.
struct RecordKind {
    Txn *txn;
    size_t state_offset;
    size_t state_size;
    TimeBase time_base;

    // These adjust the reference counts in a state, since the undo log holds a copy of it.
    void (*retain)(const void *state);
    void (*release)(const void *state);

    // These run around a rollback, to update what depends on the state but lies outside it. Every
    // record gets before_undo before any gets after_undo.
    void (*before_undo)(Record *record);
    void (*after_undo)(Record *record);

    void (*reindex)(Record *record);
    void (*on_timer)(Record *record);
    void (*store)(Record *record, Journal *journal); // if it was changed, and not merely touched
    void (*on_commit)(Record *record);
    void (*on_end)(Record *record); // the only place to free it during a tick
};

// Returns a zeroed struct, or NULL when out of memory. To make a record during a tick, start it in
// the state in which `on_end` frees it, touch it, and then bring it to life: a rollback then
// disposes of it.
void *record_new(RecordKind *kind, size_t size);
void record_free(Record *record);

// Call one of these before changing the state. record_change also has the record stored.
void record_touch(Record *record);
void record_change(Record *record);
bool record_is_changed(const Record *record);

static inline bool record_is_touched(const Record *record) {
    return record->undo_at != 0;
}

// A deadline of NEVER unsets the timer.
void record_set_timer(Record *record, int64_t deadline_ms);

// Runs the earliest timer. False if none is due.
bool txn_run_timer(Txn *txn, TimeBase time_base, int64_t now_ms);

// Call this after each command, to reindex the records that it touched.
void txn_reindex(Txn *txn);

// Walks the touched records, in the order of their first touch. Pass NULL to start.
Record *txn_next(const Txn *txn, const Record *previous);

// A tick ends with txn_store, txn_roll_back if that could not be saved, txn_commit and txn_end.
void txn_store(const Txn *txn, Journal *journal);
void txn_roll_back(Txn *txn);
void txn_commit(const Txn *txn);
void txn_end(Txn *txn);

void txn_free(Txn *txn);
