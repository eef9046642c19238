// A live game: its stored record, its board, and who is attached to it.
#pragma once

#include <sys/queue.h>

#include "common/util/hash_table.h"
#include "server/core/core.h"
#include "server/core/txn/timers.h"

enum { OWNER = 0, GUEST = 1 };

// All that a failed commit must put back. Times are game time (see Clock in world.h).
typedef struct {
    GameRecord record;
    int64_t clock_read_ms;        // when the seats' clocks were last brought up to date
    int64_t held_until_ms[SEATS]; // for a player who is away
} GameState;

typedef TAILQ_HEAD(GameQueue, Game) GameQueue;

typedef struct Game {
    GameState state;
    Board *board;
    Session *players[SEATS]; // NULL for a seat with no connection of its own
    LIST_HEAD(, Session) watchers;

    // Owned by computer.c.
    Job *job;
    int64_t think_after_ms;

    // Owned by lobby.c.
    HashNode by_code;
    HashNode by_terms;
    HashNode by_token[SEATS];
    GameQueue *shelf;
    TAILQ_ENTRY(Game) on_shelf;
    Timer timer;
    bool is_held;

    // Owned by changes.c.
    bool is_touched;
    bool is_changed;
    uint64_t stored_in; // the sequence of the journal with its latest entry; 0 if there is none
    TAILQ_ENTRY(Game) by_age;
} Game;

// Takes its own references to the record's names. NULL when out of memory.
Game *game_new(const GameRecord *record);
void game_free(Game *game);

static inline const Series *game_series(const Game *game) {
    return &game->state.record.series;
}

static inline const Settings *game_settings(const Game *game) {
    return &game->state.record.settings;
}

static inline const char *game_code(const Game *game) {
    return game->state.record.code.text;
}

static inline bool game_has_clock(const Game *game) {
    return game_settings(game)->clock.base_s > 0;
}

static inline bool game_is_between_people(const Game *game) {
    return opponent_is_person(game_settings(game)->opponent);
}

// Whether the seat is taken by someone who has a token and a connection of their own.
static inline bool game_has_person(const Game *game, int player) {
    return game->state.record.seats[player].name &&
           (player == OWNER || game_is_between_people(game));
}

static inline bool game_is_away(const Game *game, int player) {
    return game_has_person(game, player) && !game->players[player];
}

static inline int game_seat_to_move(const Game *game) {
    return series_seat_of(game_series(game), series_turn(game_series(game)));
}

// Empty for a free seat.
const char *game_name(const Game *game, int player);
const char *game_name_of_mark(const Game *game, Mark mark);

int64_t game_time_left_ms(const Game *game, int player, int64_t now_ms);

// The computer owes a move, or an answer to a draw offer.
bool game_awaits_computer(const Game *game);

Mark game_mark_asked_for_draw(const Game *game);

// Whether the game's job asks about the position as it is now.
bool game_job_is_current(const Game *game);

// When the game next needs attention though nobody acts, or NEVER.
int64_t game_deadline_ms(const Game *game);

// Walks the connected players, then the watchers. Pass NULL to start.
Session *game_next_session(const Game *game, const Session *previous);
