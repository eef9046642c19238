// The search: a position in, a move and a value out. It reads no clock and no random source, so the
// same question with the same budget in positions always gets the same answer, on one thread.
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "common/rules/search.h"
#include "common/rules/series.h"

enum { ENGINE_SMALL_BYTES = 32 << 20 };

// Asked every thousand positions or so. Boards up to 4x4 take moments, and are always solved.
typedef struct {
    bool (*is_spent)(void *context, uint64_t nodes);
    void *context;
} Budget;

// Takes one question at a time. Uses about one and a half times that much memory at most, and more
// while it makes a proof.
typedef struct Engine Engine;

Engine *engine_new(size_t bytes);
void engine_free(Engine *engine);

// Calls `work` with indexes below `count`, all at once, and returns when they have. Index 0 runs on
// the caller's thread, and any of the others may be left out.
typedef void RunTogether(int count, void (*work)(void *context, int index), void *context);

// From now on, long proofs of a draw use so many threads.
void engine_use_threads(Engine *engine, int count, RunTogether *run_together);

// How far a long proof of a draw has got. It may be asked for while the budget is.
typedef struct {
    int moves;       // the attacker's, in the position; 0 if there is no such proof under way
    double answered; // a move that is being answered counts in part
} Headway;

Headway engine_headway(const Engine *engine);

// The value, if it can be proven within the budget, and the best move found.
Answer engine_solve(Engine *engine, const Question *question, Budget budget);

// The same, and writes a proof of the value as docs/proofs.md describes. The game must not be over.
// The proof is gathered in memory first, in up to so many bytes. False if those or the budget ran
// out. The caller checks the file for errors.
bool engine_prove(Engine *engine, const Question *question, Budget budget, size_t most_bytes,
                  FILE *file, Answer *answer);

// The value, and what each free cell leads to.
void engine_analyse(Engine *engine, const Question *question, Budget budget, Analysis *analysis);
// The computer's move at the question's level, and its answer to a draw offer.
Answer engine_play(Engine *engine, const Question *question, Budget budget);

// Random moves from the empty board, too few to complete a line. Each is one that a short search
// cannot show to lose, if there is any such.
Moves engine_make_opening(Engine *engine, const Question *question, int count);
