// What one tick hands to the store, to be saved whole or not at all. It has two parts:
//
// - Entries hold the state of live records, and are appended to the stored journal. A record's
//   latest entry supersedes its others, and a restart reads them all back into memory.
// - Rows are for tables that are queried rather than loaded, such as the finished rounds.
#pragma once

#include "server/core/txn/codec.h"

// The highest ids that have ever been given out.
typedef struct {
    uint64_t round;
    uint64_t player;
} LastIds;

typedef struct {
    uint64_t sequence;  // how many entries there have ever been, these included
    uint64_t keep_from; // every entry of a batch with a lower sequence is now superseded
    LastIds last_ids;
    size_t entry_count;
    Buffer entries; // as they are stored
    Buffer keys;    // the type and key of each entry, likewise
    Buffer rows;    // each a RowHeader, and then a struct of that type
} Batch;

enum { MAX_ENTRY_TYPE = 127 };
#define MAX_ENTRY_KEY ((INT64_C(1) << 56) - 1)

typedef struct {
    unsigned type;
    uint64_t key; // tells the records of one type apart
    const uint8_t *bytes;
    size_t size; // 0 says that the record is gone
} Entry;

typedef struct {
    uint32_t type;
    uint32_t size;
} RowHeader;

typedef enum { RESTORED, RESTORE_ILLEGAL, RESTORE_NO_MEMORY } RestoreResult;

size_t entry_write(Buffer *out, const Entry *entry);

// False at the end, or if the reader fails. The entry points into the reader's bytes.
bool entry_read(Reader *reader, Entry *entry);

void batch_add_entry(Batch *batch, const Entry *entry);
void batch_add_row(Batch *batch, unsigned type, const void *row, size_t size);
void batch_clear(Batch *batch);
void batch_free(Batch *batch);

// Walks the rows. Pass NULL to start.
const void *batch_next_row(const Batch *batch, const void *previous, unsigned *type);
