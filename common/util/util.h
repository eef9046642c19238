// What nearly every file needs: the common parts of C's library, and a few helpers that it lacks.
#pragma once

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NEVER INT64_MAX // a deadline that never comes

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The struct that holds `pointer` as its `member`.
#define CONTAINER_OF(pointer, Type, member) \
    ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))   // a parameter that only a callback's type asks for
#define ONE_BYTE __attribute__((packed)) // shrinks an enum that every game holds
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// For a function that is PRINTF_LIKE: formats its arguments into an array of char.
#define ARRAY_FORMAT(array, format) PASS_ARGUMENTS(vsnprintf, format, array, sizeof(array))
#define PASS_ARGUMENTS(function, format, ...)     \
    do {                                          \
        va_list arguments;                        \
        va_start(arguments, format);              \
        function(__VA_ARGS__, format, arguments); \
        va_end(arguments);                        \
    } while (false)

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}
