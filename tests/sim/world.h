// A simulated world: bots that play through a Rig, and a ledger of all that they were told.
#pragma once

#include "tests/support/rig.h"
#include "tests/support/testing.h"

enum { MAX_BOTS = 24, MAX_LEDGER_GAMES = 4096, MAX_UNANSWERED = 16, MAX_DEAD_KEYS = 16 };

// What anyone was ever told of one game. None of it may be contradicted later.
typedef struct {
    char code[CODE_CHARS + 1];
    int64_t round;
    int64_t takebacks;
    char board[MAX_CELLS + 1];
    bool is_over;
    int64_t scored_rounds;
    bool is_closed;
} Told;

typedef struct {
    Wire wire;
    Buffer unsent;
    char unanswered[MAX_UNANSWERED][12]; // verbs, oldest first
    size_t unanswered_count;
    char key[64]; // empty for a guest
    char player[16];
    bool is_logged_in;
    bool may_have_lost_key; // it sent REKEY or FORGET, and heard no reply
    char token[64];
    Told *seat; // the game of that token
    bool took_seat_as_guest;

    // Its own idea of the game that it is in, if any.
    Told *game;
    int64_t round;
    char board[MAX_CELLS + 1];
    char legal[4 * MAX_CELLS]; // empty, except in Ultimate
    int64_t takebacks;
    char you[8];
    char turn[8];
    char phase[8];
    int rounds_finished;
} Bot;

typedef struct {
    uint64_t seed;
    uint64_t random_state;
    Rig rig;
    size_t bot_count;
    Bot bots[MAX_BOTS];
    size_t game_count;
    Told games[MAX_LEDGER_GAMES];
    bool is_log_incomplete; // an allocation for it failed
    long moves;
    long rated_rounds;
    long takebacks;
    long rekeys;
    long forgettings;
    char dead_keys[MAX_DEAD_KEYS][64]; // the latest ones that were replaced or forgotten
} World;

#define CHECK(world, condition, pattern, ...) \
    REQUIRE(condition, "seed %llu: " pattern, (unsigned long long)(world)->seed, __VA_ARGS__)

// ledger.c
Told *ledger_find(World *world, const char *code);
void ledger_read_log(World *world);
void ledger_hear(World *world, Bot *bot, char *line);

// accounts.c
void accounts_hear(World *world, Bot *bot, const Message *message);
void accounts_audit(World *world);

// bot.c
void bot_say(Bot *bot, const char *pattern, ...) PRINTF_LIKE(2);
void bot_come_back(World *world, Bot *bot);
void bot_play_properly(World *world, Bot *bot);
void bot_do_anything(World *world, Bot *bot);
