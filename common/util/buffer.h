// A growing run of bytes. A zeroed Buffer is empty and owns no memory.
//
// Running out of memory sets `failed`, which stays set, so a writer adds many pieces and checks
// once.
#pragma once

#include "common/util/util.h"

typedef struct {
    char *data;
    size_t length;
    uint32_t capacity; // 32 bits keep the struct to three words; every connection has two
    bool failed;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);

// Lengthens the buffer and returns the new bytes for the caller to fill, or NULL.
ALWAYS_INLINE void *buffer_extend(Buffer *buffer, size_t size) {
    if (buffer->capacity - buffer->length <= size && !buffer_grow(buffer, size)) return NULL;
    buffer->length += size;
    return buffer->data + buffer->length - size;
}

ALWAYS_INLINE void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size > 0) memcpy(room, bytes, size);
}

ALWAYS_INLINE void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

ALWAYS_INLINE void buffer_add_char(Buffer *buffer, char byte) {
    buffer_add(buffer, &byte, 1);
}

void buffer_add_number(Buffer *buffer, uint64_t number);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
#define BUFFER_FORMAT(buffer, format) \
    PASS_ARGUMENTS(buffer_vprintf, format, buffer) // as ARRAY_FORMAT

// The contents as a C string, valid until the next change.
const char *buffer_text(Buffer *buffer);

// Removes bytes from the front. An emptied buffer gives its memory back.
void buffer_consume(Buffer *buffer, size_t size);

// Empties the buffer and forgets a failure, keeping the memory for reuse.
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

// A Buffer that is declared with this is freed when it goes out of scope.
#define LOCAL __attribute__((cleanup(buffer_free)))
