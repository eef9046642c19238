// The journal in the database: appending batches, and reading back what is live.
#pragma once

#include "server/core/core.h"
#include "server/store/sql.h"

void journal_table_append(Sql *sql, const Batch *batch);

typedef struct {
    unsigned type;
    uint64_t key;
} RecordId;

// A scan gives up after this many attempts to seek past bad pages.
enum { MOST_FAILED_SEEKS = 100000 };

// What a scan found. It starts zeroed.
typedef struct {
    bool skips_bad_pages; // the caller may set this, to read what it can of a corrupt file

    uint64_t sequence;
    Buffer entries; // each live record's latest readable entry
    Buffer index;   // where they are, the newest first

    uint64_t bad_row;       // the sequence of the newest row that is missing or unreadable, or 0
    Buffer lost;            // the RecordIds whose latest entry was in such a row
    uint64_t unknown_count; // entries of such rows whose records cannot be identified
} JournalScan;

// Reads a journal of any format version. Bad rows are reported in the scan, and do not fail it.
void journal_table_scan(Sql *sql, JournalScan *scan);
void journal_scan_free(JournalScan *scan);

// Fails the connection if a bad row may have held a record's latest entry.
void journal_scan_require_whole(const JournalScan *scan, Sql *sql);

size_t journal_scan_count(const JournalScan *scan);

// Position 0 is the oldest entry. `sequence` may be NULL.
Entry journal_scan_entry(const JournalScan *scan, size_t position, uint64_t *sequence);

// Fills an empty journal with the scan's entries: those that `accept` takes, or all if it is NULL.
void journal_table_fill(Sql *sql, const JournalScan *scan,
                        bool (*accept)(void *context, const Entry *entry), void *context);

uint32_t journal_checksum(const void *bytes, size_t size);

// format_1.c: journal rows of format 1, whose entries are all games and have no type or length.
// Converts a row's entries to the current format in `out`, and returns a reader of them. The reader
// has failed if the row is unreadable.
Reader format_1_convert(Reader row, Buffer *out);
