#include "server/core/txn/transaction.h"

#include <stdalign.h>

typedef struct {
    Record *record;
    uint32_t next_unindexed;
    bool is_unindexed;
    bool is_changed;
    uint64_t before[]; // a copy of the record's state
} Undo;

static size_t undo_size(const RecordKind *kind) {
    return sizeof(Undo) + (kind->state_size + alignof(Undo) - 1) / alignof(Undo) * alignof(Undo);
}

static Undo *undo_at(const Txn *txn, size_t position) {
    return (void *)(txn->undo_log + position - 1);
}

static Undo *undo_of(const Record *record) {
    return undo_at(record->kind->txn, record->undo_at);
}

static void *state_of(Record *record) {
    return (char *)record + record->kind->state_offset;
}

// Most of the log is never written to, and so takes address space but no memory.
static bool reserve_undo(Txn *txn, size_t size) {
    if (size <= txn->capacity) return true;
    char *log = size < UINT32_MAX / 2 ? malloc(2 * size) : NULL;
    if (!log) return false;
    if (txn->length > 0) memcpy(log, txn->undo_log, txn->length);
    free(txn->undo_log);
    txn->undo_log = log;
    txn->capacity = 2 * size;
    return true;
}

void *record_new(RecordKind *kind, size_t size) {
    Txn *txn = kind->txn;
    if (!reserve_undo(txn, txn->reserved + undo_size(kind)) ||
        !timers_reserve(&txn->timers[kind->time_base], txn->record_counts[kind->time_base] + 1))
        return NULL;
    Record *record = calloc(1, size);
    if (!record) return NULL;
    txn->reserved += undo_size(kind);
    txn->record_counts[kind->time_base]++;
    record->kind = kind;
    return record;
}

void record_free(Record *record) {
    const RecordKind *kind = record->kind;
    assert(!record_is_touched(record));
    record_set_timer(record, NEVER);
    if (kind->release) kind->release(state_of(record));
    kind->txn->reserved -= undo_size(kind);
    kind->txn->record_counts[kind->time_base]--;
    free(record);
}

void record_touch(Record *record) {
    const RecordKind *kind = record->kind;
    Txn *txn = kind->txn;
    if (!record_is_touched(record)) {
        record->undo_at = (uint32_t)txn->length + 1;
        txn->length += undo_size(kind);
        *undo_of(record) = (Undo){.record = record};
        memcpy(undo_of(record)->before, state_of(record), kind->state_size);
        if (kind->retain) kind->retain(state_of(record));
    }
    Undo *undo = undo_of(record);
    if (undo->is_unindexed || !kind->reindex) return;
    undo->is_unindexed = true;
    undo->next_unindexed = txn->unindexed;
    txn->unindexed = record->undo_at;
}

void record_change(Record *record) {
    assert(!record->kind->txn->is_read_only);
    record_touch(record);
    if (!undo_of(record)->is_changed) record->kind->txn->changed_count++;
    undo_of(record)->is_changed = true;
}

bool record_is_changed(const Record *record) {
    return record_is_touched(record) && undo_of(record)->is_changed;
}

void record_set_timer(Record *record, int64_t deadline_ms) {
    timers_set(&record->kind->txn->timers[record->kind->time_base], &record->timer, deadline_ms);
}

bool txn_run_timer(Txn *txn, TimeBase time_base, int64_t now_ms) {
    Timer *timer = timers_take_due(&txn->timers[time_base], now_ms);
    if (!timer) return false;
    Record *record = CONTAINER_OF(timer, Record, timer);
    record->kind->on_timer(record);
    txn_reindex(txn);
    return true;
}

void txn_reindex(Txn *txn) {
    while (txn->unindexed) {
        Undo *undo = undo_at(txn, txn->unindexed);
        txn->unindexed = undo->next_unindexed;
        undo->is_unindexed = false;
        undo->record->kind->reindex(undo->record);
    }
}

Record *txn_next(const Txn *txn, const Record *previous) {
    const size_t position = previous ? previous->undo_at + undo_size(previous->kind) : 1;
    return position <= txn->length ? undo_at(txn, position)->record : NULL;
}

void txn_store(const Txn *txn, Journal *journal) {
    for (Record *record = NULL; (record = txn_next(txn, record));)
        if (record_is_changed(record)) record->kind->store(record, journal);
}

// The records stay in the log, so that txn_end still frees those that the tick made.
void txn_roll_back(Txn *txn) {
    for (Record *record = NULL; (record = txn_next(txn, record));) {
        const RecordKind *kind = record->kind;
        Undo *undo = undo_of(record);
        if (kind->before_undo) kind->before_undo(record);
        if (kind->release) kind->release(state_of(record));
        memcpy(state_of(record), undo->before, kind->state_size);
        if (kind->retain) kind->retain(state_of(record));
        undo->is_changed = false;
    }
    for (Record *record = NULL; (record = txn_next(txn, record));) {
        if (record->kind->after_undo) record->kind->after_undo(record);
        record_touch(record);
    }
    txn_reindex(txn);
}

void txn_commit(const Txn *txn) {
    for (Record *record = NULL; (record = txn_next(txn, record));)
        if (record->kind->on_commit) record->kind->on_commit(record);
}

void txn_end(Txn *txn) {
    for (Record *record = txn_next(txn, NULL), *next = NULL; record; record = next) {
        next = txn_next(txn, record);
        if (record->kind->release) record->kind->release(undo_of(record)->before);
        record->undo_at = 0;
        if (record->kind->on_end) record->kind->on_end(record);
    }
    txn->length = txn->changed_count = 0;
}

void txn_free(Txn *txn) {
    free(txn->undo_log);
    for (TimeBase base = 0; base < TIME_BASES; base++)
        free(txn->timers[base].slots);
}
