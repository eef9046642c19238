// Sentences about a game that the server's help text and the client both say.
#pragma once

#include "common/rules/search.h"

// "Ann wins!", "Bob resigned. Ann wins!", "It's a draw!"
void phrase_result(Buffer *out, const Board *board, Status result, Reason reason, Fault fault,
                   const char *x_name, const char *o_name);

// "Ann 2, Bob 1, draws 0"
void phrase_score(Buffer *out, const char *const names[SEATS], const uint32_t wins[SEATS],
                  uint32_t draws);

// Describes a move for the side that makes it: "wins in 3", "holds the draw", "lost in at most 9"
// or "an estimated chance of 62%". The number counts only the winner's moves.
void phrase_outcome(Buffer *out, Outcome outcome, Mark mover, Rules rules);

// The short form of phrase_outcome, which fits a cell: "W3", "=", "L" or "62%".
typedef struct {
    char text[4];
} OutcomeSign;

OutcomeSign phrase_outcome_sign(Outcome outcome, Mark mover, Rules rules);
#define OUTCOME_SIGN_LEGEND "W wins (W2 in 2), L loses, = draws, and 62% is an estimate"

typedef struct {
    char text[32];
} Duration;

// "90 seconds", "59 minutes", "7 days": rounded, in the unit that a person would choose.
Duration phrase_duration(int64_t seconds);

// drawing.c: the two ways to draw a board. Every line ends in a newline.
enum { DEFAULT_MARGIN = 12 };

// The status, then the board as a grid indented by `margin` spaces.
void draw_report(Buffer *out, const Board *board, Status status, int margin);

// The compact board of a game, with its row and column numbers. In Ultimate, a star marks each
// cell that may be played, and a map of the small boards stands at the side.
void draw_plain(Buffer *out, const Board *board, bool is_running);

// As draw_plain, with ? on the cell that was played, and ! on a better one.
void draw_choice(Buffer *out, const Board *board, int played, int better);
