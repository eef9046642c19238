// Where a finished round was lost. It asks a server about the round's positions, one at a time,
// and does no I/O itself. A "ply" here is the position after so many moves.
#pragma once

#include "client/model/game_state.h"

typedef struct {
    bool is_known; // it has been asked about; its value may still be unproven
    Outcome outcome;
    int best; // NO_CELL unless the value is proven, as any other move may lose
} Finding;

// A zeroed Review has no round.
typedef struct {
    Rules rules;
    Moves moves;
    Finding findings[MAX_CELLS + 1]; // by ply
    int cells_ply;                   // the ply that `cells` describe, plus one; 0 for none
    Outcome cells[MAX_CELLS];

    bool is_waiting;
    bool is_stale; // the awaited reply is about another round
    int asked_ply;
} Review;

// Keeps what it knows if the round is the same.
void review_set_round(Review *review, Rules rules, const Moves *moves);
// Adds the next command, if one is due. The cells of the position that is shown come first.
void review_ask(Review *review, int shown_ply, Buffer *out);
void review_receive(Review *review, char *line);

// Returns the outcome of playing each cell at that ply, or NULL until those are known.
const Outcome *review_cells(const Review *review, int ply);

// A move is named by the ply before it. Each proven value is compared with the proven one before
// it. Whoever is worse off has erred in between, and their last move there is the mistake.
bool review_is_mistake(const Review *review, int ply);
// Returns the next mistake after that ply, wrapping round at the end, or -1 if there is none.
int review_next_mistake(const Review *review, int ply);

// "2. O 0,0: draw → loss. Better: 1,1."
void review_describe_mistake(const Review *review, int ply, const char *arrow, Buffer *out);
// "Best for X: 1,1, wins in 3."
void review_describe_position(const Review *review, int ply, Buffer *out);
// What is left to check, or was left unproven.
void review_describe_progress(const Review *review, Buffer *out);
