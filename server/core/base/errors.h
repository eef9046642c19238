// The codes of ERR lines.
#pragma once

typedef enum {
    ERROR_BAD_TEXT, // first, as the default for a command's `unsafe_text`
    ERROR_UNKNOWN_COMMAND,
    ERROR_BAD_ARGUMENT,
    ERROR_LINE_TOO_LONG,
    ERROR_BAD_SIZE,
    ERROR_BAD_NAME,
    ERROR_BAD_BOARD,
    ERROR_IMPOSSIBLE_BOARD,
    ERROR_NO_SUCH_GAME,
    ERROR_GAME_FULL,
    ERROR_IN_GAME,
    ERROR_NOT_OVER,
    ERROR_BAD_TOKEN,
    ERROR_BUSY,
    ERROR_DISABLED,
    ERROR_STORAGE,
    ERROR_BAD_MOVE,
    ERROR_NO_GAME,
    ERROR_NOT_STARTED,
    ERROR_GAME_OVER,
    ERROR_NOT_YOUR_TURN,
    ERROR_OFF_BOARD,
    ERROR_TAKEN,
    ERROR_COUNT,
} ErrorCode;

extern const char *const error_words[ERROR_COUNT];
