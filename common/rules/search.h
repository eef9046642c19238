// What is asked of the engine and what it answers. Both are plain data, so they can cross threads.
#pragma once

#include "common/rules/bits.h"
#include "common/rules/series.h"
#include "common/rules/settings.h"

typedef enum { VALUE_UNKNOWN, VALUE_X_WIN, VALUE_O_WIN, VALUE_DRAW } Value;

typedef struct {
    Board board; // a reachable position
    Level level;
    uint64_t seed;       // chooses among equal moves
    Mark asked_for_draw; // the side that must answer a draw offer, if any
} Question;

typedef struct {
    Value value; // only ever a proven one
    int best;    // NO_CELL on a finished board
    int plies;   // for a win, the most moves that it takes, counting both sides'
    int chance;  // X's expected score in percent: 0, 50 or 100 if proven, and otherwise 1 to 99
    Moves pv;    // the expected moves, from `best` on; only from engine_solve and engine_analyse
    bool accepts_draw;
    uint64_t nodes;
} Answer;

// The engine calls `is_spent` about every thousand positions. Boards up to 4x4 ignore the budget,
// because they are solved in moments.
typedef struct {
    bool (*is_spent)(void *context, uint64_t nodes);
    void *context;
} Budget;

// What playing on a cell leads to. Its `plies` count that move.
typedef struct {
    Value value;
    int plies;
    int chance;
} Outcome;

typedef struct {
    Answer answer;
    Outcome cells[MAX_CELLS]; // for the legal ones, unless the game is over
} Analysis;

static inline Outcome answer_outcome(const Answer *answer) {
    return (Outcome){answer->value, answer->plies, answer->chance};
}

static inline bool value_is_win(Value value) {
    return value == VALUE_X_WIN || value == VALUE_O_WIN;
}

static inline Value value_win_for(Mark mark) {
    return mark == MARK_X ? VALUE_X_WIN : VALUE_O_WIN;
}

static inline int chance_of_value(Value value) {
    return value == VALUE_X_WIN ? 100 : value == VALUE_O_WIN ? 0 : 50;
}

static inline int chance_for(Mark mark, int x_chance) {
    return mark == MARK_X ? x_chance : 100 - x_chance;
}

Mark question_mover(const Question *question);
Question question_after(const Question *question, int cell);
Value question_result(const Question *question); // unknown unless `last_cell` has ended the round
Bits question_legal_cells(const Question *question); // if the round is still running

// Returns whether the answer may be slow. The weaker levels take only a millisecond or two, except
// that in Ultimate they must search to come anywhere near the best.
static inline bool question_needs_search(const Question *question) {
    const bool is_strong = question->level == LEVEL_6 || question->level == LEVEL_7;
    return question->level == LEVEL_BEST || question->asked_for_draw != MARK_NONE ||
           (is_strong && !variant_of(question->board.rules)->is_k_in_a_row);
}

extern const char *const value_words[];
