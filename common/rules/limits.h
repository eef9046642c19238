// The limits that both ends of the protocol must agree on. protocol.md states each of them.
#pragma once

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_PORT = 7333,
    MAX_PORT = 65535,

    MIN_SIZE = 3,
    MAX_SIZE = 9,
    MAX_CELLS = MAX_SIZE * MAX_SIZE,
    MIN_K = 3,
    MAX_CLOCK_S = 86400,
    MAX_HOLD_S = 30 * 86400,

    MAX_COMMAND_BYTES = 1024,
    MAX_SERVER_LINE_BYTES = 4096,

    MAX_NAME_CHARS = 32,
    MAX_NAME_BYTES = 4 * MAX_NAME_CHARS,
    MAX_CHAT_CHARS = 200,
    MAX_CHAT_BYTES = 4 * MAX_CHAT_CHARS,
    MAX_LISTED_GAMES = 100,

    CODE_CHARS = 6,
};
