// The two provers, and what they share. Each asks about one side, the attacker: can it force a win?
// One that is interrupted returns PROOF_NONE, and keeps what it has learnt in the table.
#pragma once

#include "common/engine/play/search.h"
#include "common/engine/prove/defence/defence_log.h"
#include "common/engine/variants.h"

struct Engine {
    TranspositionTable table;
    Grid grid;
    Searcher searcher;
    struct UltimateSearch *ultimate;
    NodeCounter counter;
    int thread_count;
    RunTogether *run_together;
    DefenceLog *log; // NULL unless a proof is to be written
    ProofProgress headway;
    int refutations[MAX_CELLS + 1]; // by ply, the move that last settled a position there
};

typedef enum {
    // The depth counts the attacker's quiet moves, and only the likeliest of those are tried.
    // Threats are free, so depth 0 finds every win made of consecutive forcing moves.
    ATTACK_THREATS,
    // The depth counts all of the attacker's moves, and all are tried.
    ATTACK_QUICKEST,
} AttackStyle;

enum { ANY_DEPTH = MAX_CELLS };

// Searches the real game. PROOF_NONE means no win within that depth.
Proof attack_prove(Engine *engine, Mark attacker, AttackStyle style, int depth);

// Tries to show that the side to move cannot win, giving the defender its `width` likeliest
// replies. The cover has no reply, and holds even if that side had every cell outside its zone.
bool defence_prove(Engine *engine, int width, Cover *cover);

// The same for a long turn: on all of the engine's threads, and keeping its headway up to date.
bool defence_prove_at_length(Engine *engine, int width);

// solver.c: a position's value and best move, from the search and the provers together.
enum { ALWAYS_SOLVED_SIZE = 4 };

// Runs until the value is proven, or the engine's node counter stops it.
Answer solver_run(Engine *engine, const Question *question, Aim aim);

// Defined in proof.c. The engine must have solved the question just now, with a log.
bool proof_write(Engine *engine, const Question *question, const Answer *answer, FILE *file);

// Defined in play/levels.c and play/opening.c, for the standard game's row in variants.h.
int levels_choose_move(Engine *engine, const Question *question);
Moves opening_make(Engine *engine, const Question *question, int count);
