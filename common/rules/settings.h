// What a game is opened with, and how each choice is typed.
#pragma once

#include "common/rules/rules.h"

typedef enum ONE_BYTE { VS_ANYONE, VS_FRIEND, VS_SELF, VS_COMPUTER } Opponent;
typedef enum ONE_BYTE { FIRST_RANDOM, FIRST_ME, FIRST_THEM } First;
// Levels run from the strongest, which is the default. Users number them the other way, 1 to 8.
typedef enum ONE_BYTE {
    LEVEL_BEST,
    LEVEL_7,
    LEVEL_6,
    LEVEL_5,
    LEVEL_MEDIUM,
    LEVEL_3,
    LEVEL_2,
    LEVEL_EASY,
} Level;

enum { LEVEL_COUNT = LEVEL_EASY + 1 };

static inline int level_number(Level level) {
    return LEVEL_COUNT - (int)level;
}

// Three levels have a name.
static inline bool level_has_name(Level level) {
    return level == LEVEL_BEST || level == LEVEL_MEDIUM || level == LEVEL_EASY;
}

static inline bool opponent_is_person(Opponent opponent) {
    return opponent == VS_ANYONE || opponent == VS_FRIEND;
}

typedef struct {
    int base_s; // 0 for no clock
    int increment_s;
} TimeControl;

typedef struct {
    Rules rules;
    Opponent opponent;
    First first;
    Level level;
    bool is_rated;
    bool has_seed;
    TimeControl clock;
    uint32_t invitee; // the only player who may join; 0 for anyone
    int hold_s;       // how long an absent player's seat is kept; 0 for the usual grace time
    uint32_t seed;    // makes the toss, the weaker levels' moves and a tournament's openings repeat
} Settings;

// Reads "S" or "S+I".
bool settings_read_clock(const char *text, TimeControl *clock, Problem *problem);
bool settings_read_opponent(const char *text, Opponent *opponent, Problem *problem);
bool settings_read_first(const char *text, First *first, Problem *problem);
bool settings_read_level(const char *text, Level *level, Problem *problem);

bool settings_read_seed(const char *text, Settings *settings, Problem *problem);

// For settings that come from a file rather than from the readers above.
bool settings_are_valid(const Settings *settings);

// Reads "p42", also as clients show it after a name: "#p42" or "(p42)".
bool settings_read_player(const char *text, uint32_t *id);
