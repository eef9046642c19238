// The two provers, and what they share. Each asks about one side, the attacker: can it force a win?
#pragma once

#include "server/engine/engine.h"
#include "server/engine/grid.h"

struct Engine {
    TranspositionTable table;
    Grid grid;
    Budget budget;
    uint64_t nodes;
    uint64_t pause_at;  // nodes; the solver shares out its time this way
    uint64_t next_poll; // of the budget
    bool is_out_of_budget;
    int refutations[MAX_CELLS + 1]; // by ply, the move that last settled a position there
};

// A prover that is interrupted returns PROOF_NONE, and keeps what it has learnt in the
// transposition table.
static inline bool engine_is_interrupted(const Engine *engine) {
    return engine->is_out_of_budget || engine->nodes >= engine->pause_at;
}

// Counts a position. False if the prover must stop.
static inline bool engine_visit(Engine *engine) {
    enum { POLL_EVERY = 1024 };
    if (++engine->nodes >= engine->next_poll) {
        engine->next_poll = engine->nodes + POLL_EVERY;
        engine->is_out_of_budget |= engine->budget.is_spent(engine->budget.context, engine->nodes);
    }
    return !engine_is_interrupted(engine);
}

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
// replies.
// The defence would hold even if that side had every cell outside the zone.
bool defence_prove(Engine *engine, int width, Bits *zone);
