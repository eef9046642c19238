// The two things that stored entries are made of: numbers (unsigned LEB128), and runs of bytes
// that follow their length.
#pragma once

#include "common/util/buffer.h"

enum { MAX_NUMBER_BYTES = 10, MORE_BYTES_FOLLOW = 0x80 };

// Both return the end of what they wrote. The caller makes sure that there is room.
static inline uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= MORE_BYTES_FOLLOW; number >>= 7)
        *at++ = (uint8_t)(number | MORE_BYTES_FOLLOW);
    *at++ = (uint8_t)number;
    return at;
}

static inline uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size) {
    at = put_number(at, size);
    if (size > 0) memcpy(at, bytes, size);
    return at + size;
}

// After a failure every read gives 0 or nothing, so a caller can check once, at the end.
typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    bool has_failed;
} Reader;

static inline Reader reader_of(const void *bytes, size_t size) {
    return size > 0 ? (Reader){bytes, (const uint8_t *)bytes + size, false} : (Reader){0};
}

static inline bool reader_is_done(const Reader *reader) {
    return reader->has_failed || reader->at == reader->end;
}

int64_t take_number(Reader *reader, int64_t most);
int take_small(Reader *reader, int most);

// take_span points into the reader's bytes. take_bytes copies them, and returns their size.
const uint8_t *take_span(Reader *reader, size_t *size);
size_t take_bytes(Reader *reader, void *bytes, size_t most);
