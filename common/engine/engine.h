// The search: a position in, a move and a value out. It reads no clock and no random source, so the
// same question with the same budget in positions always gets the same answer, on one thread.
#pragma once

#include "common/rules/review.h"

enum { ENGINE_SMALL_BYTES = 32 << 20 };

// An Engine takes one question at a time. It uses at most about one and a half times the `bytes`
// that engine_new was given, and more while it makes a proof.
typedef struct Engine Engine;

Engine *engine_new(size_t bytes);
void engine_free(Engine *engine);

// Calls `work` in parallel with each index below `count`, and waits for all of the calls. Index 0
// runs on the caller's thread, and any of the others may be left out.
typedef void RunTogether(int count, void (*work)(void *context, int index), void *context);

// From now on, long proofs of a draw use `count` threads.
void engine_use_threads(Engine *engine, int count, RunTogether *run_together);

// The progress of a long proof of a draw. A Budget's `is_spent` callback may ask for it.
typedef struct {
    int moves;       // how many the attacker has; 0 if no such proof is under way
    double answered; // a move that is being answered counts in part
} ProofProgress;

ProofProgress engine_proof_progress(const Engine *engine);

// Returns the value, if it can be proven within the budget, and the best move found.
Answer engine_solve(Engine *engine, const Question *question, Budget budget);

// Like engine_solve, but also writes a proof as docs/proofs.md describes. The game must be
// the standard one, and not over. The proof is gathered in memory first. Returns false if it
// outgrows `most_bytes`, or the budget runs out. The caller checks the file for errors.
bool engine_prove(Engine *engine, const Question *question, Budget budget, size_t most_bytes,
                  FILE *file, Answer *answer);

// Finds the position's value, and what playing on each free cell leads to.
void engine_analyse(Engine *engine, const Question *question, Budget budget, Analysis *analysis);
// As engine_solve, without the further search for the expected moves.
Answer engine_find_value(Engine *engine, const Question *question, Budget budget);

// Judges the review's moves. An effort of 1 takes about a second, and gives the same result every
// time unless the budget ends it sooner.
void engine_review(Engine *engine, Review *review, int effort, Budget budget);

// Returns the computer's move at the question's level, and its answer to a draw offer.
Answer engine_play(Engine *engine, const Question *question, Budget budget);

// Plays `count` random moves from the empty board, which must be too few to complete a line. Where
// it can, it avoids moves that a short search shows to lose.
Moves engine_make_opening(Engine *engine, const Question *question, int count);
