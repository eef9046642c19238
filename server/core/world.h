// The parts of the core, for its own files only.
#pragma once

#include "server/core/base/secrets.h"
#include "server/core/core.h"
#include "server/core/game/registry.h"
#include "server/core/session/session.h"
#include "server/core/txn/transaction.h"

// Game clocks and grace times run on game time. It starts with the first turn and stands still
// while nothing can be stored, so nobody is charged for time in which they could not move.
typedef struct {
    int64_t now_ms;
    int64_t started_ms;
    int64_t game_ms;
    bool has_started;
    bool is_stalled;
} Clock;

struct Core {
    CoreConfig config;
    Clock clock;
    Secrets secrets;
    Sessions sessions;
    Lobby lobby;
    Changes changes;
    STAILQ_HEAD(, Job) new_jobs;
    Buffer draft; // the line being composed
    Buffer notes;
    Counters counters;
    Counters committed_tally;
    uint64_t last_serial;
    bool is_read_only; // this turn is being run again, after its commit failed
    bool is_shutting_down;
};

// Must come before any change to who is attached to a game. Also brings its clocks up to date.
void world_touch(Core *core, Game *game);

// The same for a change to its record, which is then stored.
GameRecord *world_change(Core *core, Game *game);

// Starts a log line about a game, and returns it for more fields; NULL if that level is off.
Buffer *world_note(Core *core, LogLevel level, const char *event, const Game *game);
