// Finds a position's value and best move, from the answers to two questions: can the mover force a
// win, and is there a move after which the opponent cannot?
//
// Nobody knows in advance which prover will settle either. So they take turns, each time with twice
// as many positions to spend, and the transposition table carries their work from turn to turn.
// Whenever the budget runs out there is a move to play: the first that has not been proven to lose.
#include "server/engine/solver.h"

#include "common/util/random.h"

enum {
    FIRST_ALLOWANCE = 2048,
    QUICKEST_ALLOWANCE = 1 << 18,
    FIRST_WIDTH = 2,
    LAST_WIDTH = 6,
    DEEPEST_THREATS = 12,
    EXHAUSTIBLE_CELLS = 36,
    LIKELY_MOVES = 10,
};

// How far the provers have got with one attacker.
typedef struct {
    Proof proof;
    int depth;
    int width;
} Inquiry;

static const Inquiry new_inquiry = {.width = FIRST_WIDTH};

typedef struct {
    Engine *engine;
    Mark mover;
    Candidates moves; // most promising first
    uint64_t allowance;

    Inquiry attack; // can the mover win?
    int winning;
    Inquiry reply; // can the opponent win after the move at `candidate`? All before it lose.
    int candidate;
} Solver;

// Scores vary by up to half, so that moves which are about as good take turns at being first.
static void list_moves(Solver *solver, uint64_t seed) {
    const Grid *grid = &solver->engine->grid;
    const Bits wins = grid_prospects(grid, grid->turn).winning;
    const Bits blocks = grid_prospects(grid, mark_opponent(grid->turn)).winning;
    Candidates *moves = &solver->moves;
    grid_score(grid, bits_any(wins) ? wins : bits_any(blocks) ? blocks : grid->free, moves);
    for (int i = 0; i < moves->count; i++)
        moves->scores[i] += random_below(&seed, moves->scores[i] / 2 + 2);
    for (int i = 0; i < moves->count; i++)
        candidates_pick(moves, i);
    if (!bits_any(wins)) return;
    solver->attack.proof = PROOF_WINS;
    solver->winning = moves->cells[0];
}

static void allow(Engine *engine, uint64_t nodes) {
    engine->pause_at = engine->nodes + nodes;
}

static Proof prove_after(Engine *engine, int cell, Mark attacker, AttackStyle style, int depth) {
    grid_play(&engine->grid, cell);
    const Proof proof = attack_prove(engine, attacker, style, depth);
    grid_undo(&engine->grid, cell);
    return proof;
}

// As attack_prove, but for the mover it also finds the move.
static Proof prove(Solver *solver, Mark attacker, AttackStyle style, int depth) {
    Engine *engine = solver->engine;
    if (attacker != solver->mover) return attack_prove(engine, attacker, style, depth);
    const bool is_selective = style == ATTACK_THREATS && depth > 0 && depth != ANY_DEPTH;
    Proof proof = PROOF_CANNOT_WIN;
    for (int i = 0; i < solver->moves.count; i++) {
        if (is_selective && i >= LIKELY_MOVES + 2 * depth) return PROOF_NONE;
        const Proof after = prove_after(engine, solver->moves.cells[i], attacker, style, depth);
        if (after == PROOF_NONE) proof = PROOF_NONE;
        if (after != PROOF_WINS) continue;
        solver->winning = solver->moves.cells[i];
        return PROOF_WINS;
    }
    return proof;
}

// One turn of each prover, on the question whether the side to move can win.
static void inquire(Solver *solver, Inquiry *inquiry) {
    Engine *engine = solver->engine;
    const Mark attacker = engine->grid.turn;
    allow(engine, solver->allowance);
    while (inquiry->proof == PROOF_NONE && inquiry->depth <= DEEPEST_THREATS) {
        inquiry->proof = prove(solver, attacker, ATTACK_THREATS, inquiry->depth);
        if (engine_is_interrupted(engine)) break;
        inquiry->depth++;
    }
    // The defence prover is ten times slower a position, and rarely succeeds above potential 2.
    const bool is_likely = grid_prospects(&engine->grid, attacker).potential < 2 * WHOLE;
    allow(engine, is_likely ? 2 * solver->allowance : solver->allowance / 32);
    while (inquiry->proof == PROOF_NONE && inquiry->width <= LAST_WIDTH) {
        Bits zone;
        if (defence_prove(engine, inquiry->width, &zone)) inquiry->proof = PROOF_CANNOT_WIN;
        if (engine_is_interrupted(engine)) break;
        inquiry->width++;
    }
    const bool is_last_hope = inquiry->depth > DEEPEST_THREATS && inquiry->width > LAST_WIDTH;
    if (inquiry->proof == PROOF_NONE &&
        (is_last_hope || bits_count(engine->grid.free) <= EXHAUSTIBLE_CELLS)) {
        allow(engine, inquiry->width > LAST_WIDTH ? 8 * solver->allowance : solver->allowance);
        inquiry->proof = prove(solver, attacker, ATTACK_THREATS, ANY_DEPTH);
    }
}

static bool is_lost(const Solver *solver) {
    return solver->candidate == solver->moves.count;
}

static void find_safe_move(Solver *solver) {
    while (!is_lost(solver) && solver->reply.proof == PROOF_NONE) {
        const int cell = solver->moves.cells[solver->candidate];
        grid_play(&solver->engine->grid, cell);
        inquire(solver, &solver->reply);
        grid_undo(&solver->engine->grid, cell);
        if (solver->reply.proof != PROOF_WINS) return;
        solver->reply = new_inquiry;
        solver->candidate++;
    }
}

static int quickest_win(Solver *solver) {
    allow(solver->engine, QUICKEST_ALLOWANCE);
    for (int depth = 1; !engine_is_interrupted(solver->engine); depth++)
        if (prove(solver, solver->mover, ATTACK_QUICKEST, depth) == PROOF_WINS) break;
    return solver->winning;
}

static int slowest_loss(Solver *solver) {
    Engine *engine = solver->engine;
    const Candidates *moves = &solver->moves;
    int slowest = 0;
    allow(engine, QUICKEST_ALLOWANCE);
    for (int depth = 1; !engine_is_interrupted(engine); depth++) {
        int i = slowest;
        while (i < moves->count &&
               prove_after(engine, moves->cells[i], mark_opponent(solver->mover), ATTACK_QUICKEST,
                           depth) == PROOF_WINS)
            i++;
        if (i == moves->count || engine_is_interrupted(engine)) break;
        slowest = i;
    }
    return moves->cells[slowest];
}

static Value value_of(const Solver *solver) {
    const bool is_x = solver->mover == MARK_X;
    if (solver->attack.proof == PROOF_WINS) return is_x ? VALUE_X_WIN : VALUE_O_WIN;
    if (is_lost(solver)) return is_x ? VALUE_O_WIN : VALUE_X_WIN;
    const bool is_drawn =
        solver->attack.proof == PROOF_CANNOT_WIN && solver->reply.proof == PROOF_CANNOT_WIN;
    return is_drawn ? VALUE_DRAW : VALUE_UNKNOWN;
}

static bool cannot_win(const Solver *solver, Mark mark) {
    if (mark == solver->mover) return solver->attack.proof == PROOF_CANNOT_WIN || is_lost(solver);
    return solver->attack.proof == PROOF_WINS || solver->reply.proof == PROOF_CANNOT_WIN;
}

Answer solver_run(Engine *engine, uint64_t seed, Mark asked_for_draw) {
    Solver solver = {.engine = engine,
                     .mover = engine->grid.turn,
                     .allowance = FIRST_ALLOWANCE,
                     .attack = new_inquiry,
                     .reply = new_inquiry};
    list_moves(&solver, seed);
    const bool wins_at_once = solver.attack.proof == PROOF_WINS;
    for (; value_of(&solver) == VALUE_UNKNOWN && !engine->is_out_of_budget; solver.allowance *= 2) {
        inquire(&solver, &solver.attack);
        if (solver.attack.proof != PROOF_WINS) find_safe_move(&solver);
    }
    Answer answer = {.value = value_of(&solver),
                     .accepts_draw =
                         asked_for_draw != MARK_NONE && cannot_win(&solver, asked_for_draw)};
    if (solver.attack.proof == PROOF_WINS)
        answer.best = wins_at_once ? solver.winning : quickest_win(&solver);
    else
        answer.best =
            is_lost(&solver) ? slowest_loss(&solver) : solver.moves.cells[solver.candidate];
    answer.nodes = engine->nodes;
    return answer;
}
