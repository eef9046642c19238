#include "server/core/txn/codec.h"

int64_t take_number(Reader *reader, int64_t most) {
    uint64_t number = 0;
    for (int shift = 0; shift < 63 && reader->at != reader->end; shift += 7) {
        const uint8_t byte = *reader->at++;
        number |= (uint64_t)(byte & ~MORE_BYTES_FOLLOW) << shift;
        if (byte & MORE_BYTES_FOLLOW) continue;
        if (number <= (uint64_t)most) return (int64_t)number;
        break;
    }
    reader->has_failed = true;
    return 0;
}

int take_small(Reader *reader, int most) {
    return (int)take_number(reader, most);
}

const uint8_t *take_span(Reader *reader, size_t *size) {
    const int64_t wanted = take_number(reader, INT64_MAX);
    const uint8_t *start = reader->at;
    if (wanted > 0 && wanted > reader->end - reader->at) reader->has_failed = true;
    *size = reader->has_failed ? 0 : (size_t)wanted;
    if (*size > 0) reader->at += *size;
    return start;
}

size_t take_bytes(Reader *reader, void *bytes, size_t most) {
    size_t size = 0;
    const uint8_t *span = take_span(reader, &size);
    if (size > most) reader->has_failed = true;
    if (size == 0 || reader->has_failed) return 0;
    memcpy(bytes, span, size);
    return size;
}
