// ttt-client's command line.
#pragma once

#include "client/boards/formats.h"
#include "client/link/address.h"
#include "client/model/game_choice.h"
#include "common/programs/spec.h"

typedef enum {
    MODE_PLAY, // no flag said how: a quick match, or whatever the start screen offers
    MODE_INVITE,
    MODE_JOIN,
    MODE_COMPUTER,
    MODE_RESUME,
    MODE_ENTER,
    MODE_STANDINGS,
    MODE_WATCH,
    MODE_REPLAY,
    MODE_LIST,
    MODE_HISTORY,
    MODE_STATE,
    MODE_SOLVE,
    MODE_REVIEW,
} Mode;

static inline bool mode_takes_seat(Mode mode) {
    return mode == MODE_PLAY || mode == MODE_INVITE || mode == MODE_JOIN || mode == MODE_COMPUTER ||
           mode == MODE_RESUME || mode == MODE_ENTER;
}

// A place in a replay.
typedef struct {
    char code[MAX_TOKEN_BYTES + 1]; // empty for none
    size_t index;
    int ply;
} Bookmark;

typedef struct {
    Mode mode;
    Bookmark bookmark; // where the player left a review to play on, and comes back to
    GameChoice choice; // what the flags chose; n and k are 0 if not given
    Address address;
    bool has_address;
    bool is_local;
    bool is_plain;
    bool is_guest;
    bool stays;          // a bot opens its game again
    bool is_same_server; // a changed certificate is to be accepted
    bool asks_for_key;   // --key -
    bool forgets_key;    // it was given for a login link, perhaps on a shared computer
    bool opens_my_games; // the full screen starts on that page, because a replay came from there
    char key[MAX_TOKEN_BYTES + 1]; // the key to log in with, if one was given
    const char *marks;             // the board of --state or --solve, or the moves of --review
    ProgramSpec bot;               // a program that makes the moves, if it has a command
    const char *last;              // the latest move on that board
    const char *encoding;          // of standard input; optional
    const char *trace_path;
    FILE *trace; // opened by app_run
    int move_ms;
    int rounds; // 0 if not given
    Format format;
    bool shows_all;
    const char *proof_path;
    int margin;
    int seconds;
    int table_mb;
    int threads;
} Options;

// Exits after --help, --version or wrong usage.
const Options *options_parse(int argc, char **argv);
