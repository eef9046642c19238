// A round with each of its moves judged. The engine finds the chances and the best moves. The
// verdicts and the words follow from those, here. A ply is a move's index, from 0.
#pragma once

#include "common/rules/search.h"

typedef enum {
    VERDICT_BEST,
    VERDICT_GOOD,
    VERDICT_INACCURACY,
    VERDICT_MISTAKE,
    VERDICT_BLUNDER
} Verdict;

extern const char *const verdict_words[];

typedef struct {
    int before; // X's chance with the best move
    int after;  // and with the move that was played
    bool is_proven;
    int best;
    Moves pv;  // the expected moves from `best` on, if the verdict blames the move
    int reply; // the opponent's best answer to the move that was played, or NO_CELL
    Verdict verdict;
    char reason[96]; // a sentence; empty if there is no plain one
} Judgement;

typedef struct {
    Rules rules;
    Moves moves;
    int first;     // the plies before this one are not judged
    Status result; // it may have come off the board, or be STATUS_NEW if there is none
    Judgement judged[MAX_CELLS];
} Review;

// Reads moves such as "1,1 0,0", which must be legal. The rules must be set.
bool review_read_moves(Review *review, const char *text, Problem *problem);

// The position in which the move with that ply was played.
Question review_position(const Review *review, int ply);

// By how many points the move lowered its player's chance.
int review_cost(const Review *review, int ply);
int review_accuracy(const Review *review, Mark mark);

// That side's costliest move that is blamed and is not among `skipped`, or -1.
int review_worst(const Review *review, Mark mark, Bits skipped);

// Fills in the verdicts and the reasons.
void review_conclude(Review *review);

// "7. X 0,8 was a blunder: X's chance fell from about 62% to 0%. Better: 3,2. This leaves..."
void review_describe_move(Buffer *out, const Review *review, int ply, bool hides_best);

// The accuracies, and each side's worst moves, drawn.
void review_describe(Buffer *out, const Review *review);

// reasons.c: why a move was worse than the best one, in a sentence that a beginner can check on the
// board.

// Sets the judgement's `reason`, if there is a plain one. All else in it must be set.
bool reason_for(Judgement *judged, const Question *before, int played);
