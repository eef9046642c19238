// A series of rounds between two players, numbered 0 and 1, who swap marks each round.
//
// A Series is plain data and can be copied. Its board is passed in, and always equals its moves.
#pragma once

#include "common/rules/position_status.h"

enum { SEATS = 2 };

typedef enum ONE_BYTE { PHASE_WAITING, PHASE_PLAYING, PHASE_OVER } Phase;

typedef enum ONE_BYTE {
    REASON_NONE,
    REASON_LINE,
    REASON_FULL,
    REASON_RESIGN,
    REASON_AGREED,
    REASON_TIME,
    REASON_ABANDONED,
    REASON_MORE_BOARDS, // in Ultimate, once no small board is open
} Reason;

// Why a program lost a round of ttt-match that it did not play out.
typedef enum ONE_BYTE {
    FAULT_NONE,
    FAULT_NO_START,
    FAULT_CRASHED,
    FAULT_TOO_SLOW,
    FAULT_ILLEGAL,
    FAULT_COUNT
} Fault;

static inline bool reason_is_on_the_board(Reason reason) {
    return reason == REASON_LINE || reason == REASON_FULL || reason == REASON_MORE_BOARDS;
}

typedef struct {
    uint8_t count;
    uint8_t cells[MAX_CELLS];
} Moves;

// A zeroed Series is waiting for its first round.
typedef struct {
    uint32_t round;
    uint32_t wins[SEATS];
    uint32_t draws;
    int16_t open_line; // lines only ever close, so the search for an open one goes on from here
    uint8_t x_seat;
    Phase phase;
    Status status;
    Reason reason;
    Run winning_line;
    uint8_t opening_length; // every round begins with this many of `moves`
    Moves moves;
} Series;

// Sets the opening of future rounds. Until the first begins, its moves are kept but do not count.
void series_set_opening(Series *series, const Moves *opening);
Moves series_opening(const Series *series);

// The series must be zeroed, but for an opening.
void series_begin(Series *series, Board *board, int x_seat);
void series_next_round(Series *series, Board *board);

// Plays a free cell for the side to move. A line or a full board ends the round.
void series_play(Series *series, Board *board, int cell);
void series_take_back(Series *series, Board *board); // the latest move of a running round
void series_end_round(Series *series, Status result, Reason reason);

// Plays moves from an untrusted source into a fresh round. Fails at the first illegal one.
bool series_replay(Series *series, Board *board, const Moves *moves);

// Rebuilds the board from the series' moves.
void series_redraw(const Series *series, Board *board);

PlayState series_play_state(const Series *series);

// An opening is the moves that each round begins with. They must be legal, and must leave the round
// running. The first function reads one from a text like "1,1 0,0", and the second only checks.
bool opening_read(const char *text, Rules rules, Moves *opening, Problem *problem);
bool opening_check(const Moves *opening, Rules rules, Problem *problem);

// As opening_read, but the last move may end the round.
bool moves_read(const char *text, Rules rules, Moves *moves, Status *status, Problem *problem);

// Only reads the cells. `of` names the list in a message, as in " of the opening".
bool moves_scan(const char *text, int n, const char *of, Moves *moves, Problem *problem);

// A pseudo-random number that depends only on the seed and the moves.
uint64_t moves_mix(const Moves *moves, uint64_t seed);

// The moves that the players have made themselves in this round.
static inline int series_own_moves(const Series *series) {
    return series->moves.count - series->opening_length;
}

static inline Mark series_turn(const Series *series) {
    if (series->phase != PHASE_PLAYING) return MARK_NONE;
    return mover_at(series->moves.count);
}

static inline Mark series_mark_of(const Series *series, int seat) {
    if (series->phase == PHASE_WAITING) return MARK_NONE;
    return seat == series->x_seat ? MARK_X : MARK_O;
}

static inline int series_seat_of(const Series *series, Mark mark) {
    return mark == MARK_X ? series->x_seat : 1 - series->x_seat;
}
