// The codes of ERR lines, and what the server counts.
#pragma once

#include "common/util/util.h"

// BAD_TEXT is first, as the default for a command's `unsafe_text`.
// clang-format off
#define ERRORS(X) \
    X(BAD_TEXT) X(UNKNOWN_COMMAND) X(BAD_ARGUMENT) X(LINE_TOO_LONG) X(BAD_SIZE) X(BAD_NAME) \
    X(BAD_BOARD) X(IMPOSSIBLE_BOARD) X(NO_SUCH_GAME) X(GAME_FULL) X(IN_GAME) X(NOT_OVER) \
    X(BAD_TOKEN) X(BUSY) X(DISABLED) X(STORAGE) X(BAD_MOVE) X(NO_GAME) X(NOT_STARTED) \
    X(GAME_OVER) X(NOT_YOUR_TURN) X(OFF_BOARD) X(TAKEN) X(BAD_KEY) X(NOT_LOGGED_IN) \
    X(NO_SUCH_PLAYER) X(NOT_ALLOWED) X(NO_OFFER) X(NO_MOVE) X(TOO_EARLY) \
    X(NO_SUCH_TOURNAMENT) X(STALE) X(WRONG_BOARD)
// clang-format on

#define AS_ENUM(name) ERROR_##name,
typedef enum { ERRORS(AS_ENUM) ERROR_COUNT } ErrorCode;

extern const char *const error_words[ERROR_COUNT];

// What the server has done since it started.
typedef struct {
    uint64_t moves;
    uint64_t rounds;
    uint64_t errors[ERROR_COUNT];
} Counters;
