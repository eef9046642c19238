#include "server/core/txn/batch.h"

void entry_write(Buffer *out, const Entry *entry) {
    uint8_t head[3 * MAX_NUMBER_BYTES];
    const uint8_t *end =
        put_number(put_number(put_number(head, entry->type), entry->key), entry->size);
    buffer_add(out, head, (size_t)(end - head));
    buffer_add(out, entry->bytes, entry->size);
}

bool entry_read(Reader *reader, Entry *entry) {
    if (reader_is_done(reader)) return false;
    entry->type = (unsigned)take_small(reader, MAX_ENTRY_TYPE);
    entry->key = (uint64_t)take_number(reader, MAX_ENTRY_KEY);
    entry->bytes = take_span(reader, &entry->size);
    return !reader->has_failed;
}

const void *batch_next_row(const Batch *batch, const void *previous, unsigned *type) {
    const size_t at = previous ? (size_t)((const char *)previous - batch->rows.data) +
                                     ((const RowHeader *)previous - 1)->size
                               : 0;
    if (at == batch->rows.length) return NULL;
    const RowHeader *header = (const void *)(batch->rows.data + at);
    *type = header->type;
    return header + 1;
}
