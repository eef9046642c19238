// A game as the server last described it. It holds no rules: the server is the only judge.
#pragma once

#include "common/wire/message.h"

enum { MAX_CODE_BYTES = 32 }; // codes are opaque, and a later server's may be longer

typedef enum { YOU_NONE, YOU_X = MARK_X, YOU_O = MARK_O, YOU_BOTH } You;

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    uint32_t wins;
    int64_t clock_ms;
    bool has_rating;
    int rating;
    int rating_change; // by the round that has just ended; 0 if that is not known
    bool is_away;
    int64_t held_until_ms;           // while away; 0 if that is not known
    char player[MAX_CODE_BYTES + 1]; // empty for a guest
} Side;

typedef struct {
    char code[MAX_CODE_BYTES + 1];
    char tournament[MAX_CODE_BYTES + 1]; // empty for none
    Settings terms;                      // as the server gave them
    You you;
    uint32_t round;
    uint32_t takebacks;
    Phase phase;
    Status status;
    Reason reason;
    Fault fault; // only in a replay
    Mark turn;

    Board board;
    Moves moves;
    int opening_length;
    Moves line;
    bool is_dead;

    Side sides[MARK_O + 1]; // by Mark
    uint32_t draws;
    int64_t clocks_read_ms;
    Offer offer;
    Mark offer_by;
} GameState;

GameState game_state_new(const Settings *terms);

// Each reads its group of fields from a message, and returns false if they are invalid.
bool game_state_read_terms(GameState *game, const Message *message);
bool game_state_read_snapshot(GameState *game, const Message *message, int64_t now_ms);
bool game_state_read_move(GameState *game, const Message *message, int64_t now_ms);
bool game_state_read_end(GameState *game, const Message *message, int64_t now_ms);
void game_state_read_score(GameState *game, const Message *message);

// The cell in an "r,c" field, or NO_CELL.
int read_cell_field(const Message *message, const char *key, int n);

static inline bool game_state_is_yours(const GameState *game, Mark mark) {
    return mark != MARK_NONE && (game->you == YOU_BOTH || game->you == (You)mark);
}

static inline bool game_state_is_your_turn(const GameState *game) {
    return game->phase == PHASE_PLAYING && game_state_is_yours(game, game->turn);
}

// Leaving costs nothing until a round's first move, unless the round is rated or a tournament's.
static inline bool game_state_leaving_resigns(const GameState *game) {
    return game->phase == PHASE_PLAYING && (game->moves.count > game->opening_length ||
                                            game->terms.is_rated || game->tournament[0]);
}

// Whether that offer stands, and was made by you or by the opponent.
static inline bool game_state_has_offer(const GameState *game, Offer offer, bool is_yours) {
    return game->offer == offer && game_state_is_yours(game, game->offer_by) == is_yours;
}

int64_t game_state_time_left_ms(const GameState *game, Mark mark, int64_t now_ms);
