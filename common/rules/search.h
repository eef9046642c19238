// What is asked of the engine and what it answers. Both are plain data, so they can cross threads.
#pragma once

#include "common/rules/board.h"
#include "common/rules/settings.h"

typedef enum { VALUE_UNKNOWN, VALUE_X_WIN, VALUE_O_WIN, VALUE_DRAW } Value;

typedef struct {
    int n;
    int k;
    uint8_t cells[MAX_CELLS]; // a reachable position
    Level level;
    uint64_t seed;       // chooses among equal moves
    Mark asked_for_draw; // the side that must answer a draw offer, if any
} Question;

typedef struct {
    Value value; // only ever a proven one
    int best;    // NO_CELL on a finished board
    bool accepts_draw;
    uint64_t nodes;
} Answer;

Question question_about(const Board *board);

static inline bool question_needs_search(const Question *question) {
    return question->level == LEVEL_BEST || question->asked_for_draw != MARK_NONE;
}

extern const char *const value_words[];
