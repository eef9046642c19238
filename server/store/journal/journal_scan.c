// Reads the journal from its newest row back, keeping the first entry that it meets of each record.
//
// A row's sequence counts all entries up to its last, so each row says what the sequence of the one
// before must be, and a missing row cannot go unnoticed. Each row also names the records of the one
// before. If that one is missing or unreadable, but all of its records have been met already, then
// it was superseded and nothing is lost. Otherwise the scan says which records are out of date.

#include "common/util/random.h"
#include "server/store/journal/journal_table.h"

// A hash set with open addressing. It is one allocation, so that its memory goes back to the system
// after start-up.
typedef struct {
    uint64_t *slots;
    size_t capacity;
    size_t count;
} IdSet;

typedef struct {
    uint64_t sequence;
    size_t offset;
} Found;

typedef struct {
    Sql *sql;
    JournalScan *scan;
    IdSet met;
    IdSet lost;
    uint64_t expected;    // the sequence of the next row
    Buffer expected_keys; // empty if they are unknown
    Buffer converted;
    bool seeks_lost_only;
} Scanner;

static uint64_t *slot_of(const IdSet *set, uint64_t id) {
    size_t at = (size_t)random_mix(id) & (set->capacity - 1);
    while (set->slots[at] && set->slots[at] != id)
        at = (at + 1) & (set->capacity - 1);
    return &set->slots[at];
}

// The type takes the low 7 bits. Adding 1 keeps 0 free to mark an empty slot.
static uint64_t packed(RecordId id) {
    return (id.key << 7 | id.type) + 1;
}

static bool set_has(const IdSet *set, RecordId id) {
    return set->count > 0 && *slot_of(set, packed(id));
}

// Returns false if the id was in the set already.
static bool set_add(Sql *sql, IdSet *set, RecordId id) {
    if (set_has(set, id)) return false;
    if (2 * set->count >= set->capacity) {
        IdSet grown = {.capacity = set->capacity ? 4 * set->capacity : 64, .count = set->count};
        grown.slots = calloc(grown.capacity, sizeof *grown.slots);
        if (!grown.slots) {
            sql_fail(sql, "out of memory");
            return false;
        }
        for (size_t i = 0; i < set->capacity; i++)
            if (set->slots[i]) *slot_of(&grown, set->slots[i]) = set->slots[i];
        free(set->slots);
        *set = grown;
    }
    *slot_of(set, packed(id)) = packed(id);
    set->count++;
    return true;
}

static void expect_keys(Scanner *self, sqlite3_stmt *row, int column) {
    const void *keys = sqlite3_column_blob(row, column);
    buffer_clear(&self->expected_keys);
    if (keys) buffer_add(&self->expected_keys, keys, (size_t)sqlite3_column_bytes(row, column));
}

// Records as lost the rows from the expected one down to, but not including, that sequence.
static void lose_rows_after(Scanner *self, uint64_t sequence) {
    JournalScan *scan = self->scan;
    if (self->expected <= sequence) return;
    if (!scan->bad_row) scan->bad_row = self->expected;
    Reader keys = reader_of(self->expected_keys.data, self->expected_keys.length);
    while (!reader_is_done(&keys) && self->expected > sequence) {
        RecordId id = {.type = (unsigned)take_small(&keys, MAX_ENTRY_TYPE)};
        id.key = (uint64_t)take_number(&keys, MAX_ENTRY_KEY);
        if (keys.has_failed) break;
        self->expected--;
        if (!set_has(&self->met, id) && set_add(self->sql, &self->lost, id))
            buffer_add(&scan->lost, &id, sizeof id);
    }
    scan->unknown_count += self->expected - sequence;
    self->expected = sequence;
    buffer_clear(&self->expected_keys);
}

static bool count_entries(Reader entries, uint64_t *count) {
    for (Entry entry; entry_read(&entries, &entry);)
        ++*count;
    return !entries.has_failed && *count > 0;
}

// An unreadable row is skipped, and so is later counted as a missing one.
static void read_row(Scanner *self, sqlite3_stmt *row) {
    JournalScan *scan = self->scan;
    const uint64_t sequence = sql_id(row, 0);
    const void *bytes = sqlite3_column_blob(row, 2);
    const size_t size = (size_t)sqlite3_column_bytes(row, 2);
    if (!bytes && size > 0) sql_fail(self->sql, "out of memory");
    if (!bytes || journal_checksum(bytes, size) != sql_id(row, 1)) return;
    Reader entries = reader_of(bytes, size);
    if (self->sql->version == 1) entries = format_1_convert(entries, &self->converted);
    if (self->converted.failed) sql_fail(self->sql, "out of memory");
    uint64_t count = 0;
    if (!count_entries(entries, &count) || count > sequence) return;

    if (!self->seeks_lost_only) lose_rows_after(self, sequence);
    for (Entry entry; entry_read(&entries, &entry);) {
        const RecordId id = {entry.type, entry.key};
        if (self->seeks_lost_only && !set_has(&self->lost, id)) continue;
        if (!set_add(self->sql, &self->met, id) || entry.size == 0) continue;
        buffer_add(&scan->index, &(Found){sequence, scan->entries.length}, sizeof(Found));
        entry_write(&scan->entries, &entry);
    }
    if (sequence > scan->sequence) scan->sequence = sequence;
    self->expected = sequence - count;
    expect_keys(self, row, 3);
}

// Returns the sequence of the oldest row that is needed.
static uint64_t read_bounds(Scanner *self) {
    sqlite3_stmt *row =
        sql_query(self->sql,
                  self->sql->version == 1
                      ? "SELECT max(sequence), min(sequence), NULL FROM journal WHERE sequence > 0"
                      : "SELECT sequence, keep_from, last_keys FROM meta",
                  NULL);
    if (!sql_next(self->sql, row)) {
        // Without the bounds, the newest rows may be missing too, and nothing would show it.
        self->scan->unknown_count++;
        return 1;
    }
    self->scan->sequence = self->expected = sql_id(row, 0);
    const int64_t keep_from = larger(sqlite3_column_int64(row, 1), 1);
    expect_keys(self, row, 2);
    sqlite3_reset(row);
    return (uint64_t)keep_from;
}

// If the scan skips bad pages, clears the connection's failure and returns true. Any failure inside
// SQLite counts as damage here, since a bad sector gives an I/O error.
static bool clear_damage_error(const Scanner *self) {
    Sql *sql = self->sql;
    if (!sql->has_failed || !sql->error_code || !self->scan->skips_bad_pages) return false;
    sql->has_failed = false;
    return true;
}

static void read_rows(Scanner *self, uint64_t first, uint64_t last) {
    sqlite3_stmt *rows = sql_query(
        self->sql,
        self->sql->version == 1 ? "SELECT sequence, checksum, entries, NULL FROM journal "
                                  "WHERE sequence BETWEEN ? AND ? ORDER BY sequence DESC"
                                : "SELECT sequence, checksum, entries, previous_keys FROM journal "
                                  "WHERE sequence BETWEEN ? AND ? ORDER BY sequence DESC",
        VALUES(INTEGER(first), INTEGER(last)));
    while (sql_next(self->sql, rows))
        read_row(self, rows);
}

void journal_table_scan(Sql *sql, JournalScan *scan) {
    Scanner self = {.sql = sql, .scan = scan};
    const uint64_t keep_from = read_bounds(&self);
    clear_damage_error(&self);
    read_rows(&self, keep_from, INT64_MAX);
    // After a bad page, seek to each earlier sequence until one lies on a good page.
    uint64_t last = INT64_MAX;
    for (int seeks = 0; clear_damage_error(&self) && last > keep_from && seeks < MOST_FAILED_SEEKS;
         seeks++) {
        last = last > self.expected ? self.expected : last - 1;
        read_rows(&self, keep_from, last);
    }
    if (self.expected == keep_from && self.expected_keys.length > 0) {
        // Only the oldest row is bad. What lies below its entries was trimmed, not lost.
        const uint64_t unknown_count = scan->unknown_count;
        lose_rows_after(&self, 0);
        scan->unknown_count = unknown_count;
    }
    lose_rows_after(&self, keep_from - 1);
    // Superseded rows that are not yet trimmed may hold an earlier state of what was lost.
    self.seeks_lost_only = true;
    if (self.lost.count > 0) read_rows(&self, 1, keep_from - 1);
    clear_damage_error(&self);
    if (scan->entries.failed || scan->index.failed || scan->lost.failed ||
        self.expected_keys.failed)
        sql_fail(sql, "out of memory");
    free(self.met.slots);
    free(self.lost.slots);
    buffer_free(&self.expected_keys);
    buffer_free(&self.converted);
}

void journal_scan_free(JournalScan *scan) {
    buffer_free(&scan->entries);
    buffer_free(&scan->index);
    buffer_free(&scan->lost);
}

void journal_scan_require_whole(const JournalScan *scan, Sql *sql) {
    if (scan->lost.length == 0 && scan->unknown_count == 0) return;
    if (scan->bad_row)
        sql_fail_as_damaged(sql, "journal row %llu is missing or unreadable",
                            (unsigned long long)scan->bad_row);
    else
        sql_fail_as_damaged(sql, "the journal's bounds are missing");
}

size_t journal_scan_count(const JournalScan *scan) {
    return scan->entries.failed ? 0 : scan->index.length / sizeof(Found);
}

Entry journal_scan_entry(const JournalScan *scan, size_t position, uint64_t *sequence) {
    const Found *found =
        (const Found *)(const void *)scan->index.data + journal_scan_count(scan) - 1 - position;
    Reader reader =
        reader_of(scan->entries.data + found->offset, scan->entries.length - found->offset);
    Entry entry = {0};
    entry_read(&reader, &entry);
    if (sequence) *sequence = found->sequence;
    return entry;
}
