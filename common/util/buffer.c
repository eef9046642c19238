#include "common/util/buffer.h"

// One byte beyond the contents is always spare, for buffer_text's terminator.
bool buffer_grow(Buffer *buffer, size_t extra) {
    size_t capacity = 2 * (size_t)buffer->capacity;
    if (capacity <= buffer->length + extra) capacity = buffer->length + extra + 1;
    char *data = buffer->failed || capacity > UINT32_MAX ? NULL : realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = (uint32_t)capacity;
    return true;
}

void buffer_add_number(Buffer *buffer, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    buffer_add(buffer, digits + start, sizeof digits - start);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    BUFFER_FORMAT(buffer, format);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measuring;
    va_copy(measuring, arguments);
    const int size = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    char *room = size < 0 ? NULL : buffer_extend(buffer, (size_t)size);
    if (room) vsnprintf(room, (size_t)size + 1, format, arguments);
}

const char *buffer_text(Buffer *buffer) {
    if (!buffer->data) return "";
    buffer->data[buffer->length] = '\0';
    return buffer->data;
}

void buffer_consume(Buffer *buffer, size_t size) {
    if (size == buffer->length) {
        free(buffer->data);
        *buffer = (Buffer){.failed = buffer->failed};
    } else if (size > 0) {
        buffer->length -= size;
        memmove(buffer->data, buffer->data + size, buffer->length);
    }
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
