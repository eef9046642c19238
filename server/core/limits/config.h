// What the operator chooses, and the limits that the server sets itself. protocol.md states each.
#pragma once

#include "common/util/ip.h"
#include "common/wire/keys.h"
#include "common/wire/log_level.h"

typedef struct {
    int grace_s;
    int idle_s;
    int max_held_games;
    bool commits_to_file; // otherwise nothing could read a live game back, so none is journaled
    bool allows_chat;
    bool allows_solve;
    bool is_members_only;
    bool keeps_members;     // a member may not FORGET
    const Networks *exempt; // those that --exempt names; NULL for none
    const char *web_url;    // NULL if there is no page to link to
    const char *page_url;   // the best address of the page, for the operator to hand out; or NULL
    int port;               // 0 if there is none, as in a client
    int web_port;           // likewise
    LogLevel log_level;
} CoreConfig;

enum {
    DEFAULT_GRACE_S = 120,
    DEFAULT_IDLE_S = 1800,
    DEFAULT_MAX_HELD_GAMES = 200000,

    WELCOME_AFTER_MS = 1000,
    INVITATION_S = 3600, // how long a waiting vs=friend game outlives its owner's connection
    FAREWELL_MS = 30000, // how long a closing connection may go without reading

    // For each address that is not exempt. The rate comes to 173 MB a day.
    STORAGE_BURST_BYTES = 8000000,
    STORAGE_BYTES_PER_MS = 2,
    MAX_HELD_PER_ADDRESS = 2000,
    HELD_SHARES = 8,                      // nor may it hold more than one share of --max-held
    MAX_CHAT_BYTES_PER_ADDRESS = 4000000, // kept in the games that it opened
    REGISTER_BURST = 100,
    REGISTER_EVERY_MS = 10000,
    HOLD_BACK_MS = 200, // how often a command that is over one of these is retried

    PAUSE_AT_INPUT_BYTES = 16 * 1024,       // stop reading
    PAUSE_AT_OUTPUT_BYTES = 64 * 1024,      // stop running commands
    SKIP_NEWS_AT_OUTPUT_BYTES = 512 * 1024, // leave out a tournament's news
    MAX_OUTPUT_BYTES = 1024 * 1024,         // give up on the reader

    // Wrong codes, tokens and keys on one connection, and wrong codes from one address.
    WRONG_GUESS_BURST = 30,
    WRONG_GUESS_EVERY_MS = 10000,
    WRONG_CODE_BURST = 600,
    WRONG_CODE_EVERY_MS = 1000,
    CHAT_BURST = 10,
    CHAT_EVERY_MS = 1000,

    MAX_HOLDS_PER_PLAYER = 50,
    STALLING_GRACES = 5, // after so many grace times, a quick match with no clock can be claimed

    MAX_REPLAY_ROUNDS = 1000,
    GAMES_PAGE = 50,
    MAX_RANKS = 100,
};
