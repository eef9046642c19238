#include "server/core/txn/batch.h"

// Returns the size of the type and the key, with which the entry starts.
size_t entry_write(Buffer *out, const Entry *entry) {
    uint8_t *start = buffer_extend(out, 3 * MAX_NUMBER_BYTES + entry->size);
    if (!start) return 0;
    uint8_t *key_end = put_number(put_number(start, entry->type), entry->key);
    out->length = (size_t)((char *)put_bytes(key_end, entry->bytes, entry->size) - out->data);
    return (size_t)(key_end - start);
}

void batch_add_entry(Batch *batch, const Entry *entry) {
    const size_t start = batch->entries.length;
    const size_t key_size = entry_write(&batch->entries, entry);
    if (key_size > 0) buffer_add(&batch->keys, batch->entries.data + start, key_size);
    batch->entry_count++;
}

void batch_add_row(Batch *batch, unsigned type, const void *row, size_t size) {
    assert(size % sizeof(RowHeader) == 0); // so that the next row is aligned
    buffer_add(&batch->rows, &(RowHeader){type, (uint32_t)size}, sizeof(RowHeader));
    buffer_add(&batch->rows, row, size);
}

void batch_clear(Batch *batch) {
    batch->entry_count = 0;
    buffer_clear(&batch->entries);
    buffer_clear(&batch->keys);
    buffer_clear(&batch->rows);
}

void batch_free(Batch *batch) {
    buffer_free(&batch->entries);
    buffer_free(&batch->keys);
    buffer_free(&batch->rows);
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
