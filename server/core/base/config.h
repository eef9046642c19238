// The limits that the server sets by itself. protocol.md states each of them.
#pragma once

enum {
    DEFAULT_GRACE_S = 120,
    DEFAULT_IDLE_S = 1800,
    DEFAULT_MAX_HELD_GAMES = 200000,

    WELCOME_AFTER_MS = 1000,
    INVITATION_S = 3600, // how long a waiting vs=friend game outlives its owner's connection
    FAREWELL_MS = 30000, // how long a closing connection may go without reading

    MAX_LINES_PER_TURN = 512,
    PAUSE_AT_INPUT_BYTES = 16 * 1024,  // stop reading
    PAUSE_AT_OUTPUT_BYTES = 64 * 1024, // stop running commands
    MAX_OUTPUT_BYTES = 1024 * 1024,    // give up on the reader

    WRONG_GUESS_BURST = 30,
    WRONG_GUESS_EVERY_MS = 10000,
    CHAT_BURST = 10,
    CHAT_EVERY_MS = 1000,

    MAX_REPLAY_ROUNDS = 1000,
};
