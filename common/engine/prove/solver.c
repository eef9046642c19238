// Finds a position's value and best move, from the answers to two questions: can the mover force a
// win, and is there a move after which the opponent cannot?
//
// Nobody knows in advance what will settle either: the search, which is best at long attacks, or
// one of the provers. So they take turns, each time with twice as many positions to spend, and the
// tables carry their work from turn to turn. Whenever the budget runs out there is a move to play:
// one that is proven safe, or else the search's choice.
#include "common/engine/prove/provers.h"

enum {
    FIRST_ALLOWANCE = 2048,
    SEARCH_SHARE = 2, // the search gets this many times a turn's allowance
    // When a move is wanted on a board that is too large to solve, the provers only save time in
    // positions that are plainly drawn.
    SOLVABLE_SIZE = 6,
    FIRST_ALLOWANCE_IN_PLAY = 128,
    SEARCH_SHARE_IN_PLAY = 1024,
    QUICKEST_ALLOWANCE = 1 << 16,
    PATIENT_ALLOWANCE = 1 << 17, // reached after a second or more
    LONG_TURN_NODES = 4096,      // a defence turn longer than this is worth starting threads for
    FIRST_WIDTH = 6,
    LAST_WIDTH = 12,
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
    Inquiry reply; // can the opponent win after move `candidate`? All earlier moves lose.
    int candidate;
    SearchRoot root;
    int plies; // the most moves that a win, for either side, can take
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
    solver->plies = 1;
}

static Proof prove_after(Engine *engine, int cell, Mark attacker, AttackStyle style, int depth) {
    grid_play(&engine->grid, cell);
    const Proof proof = attack_prove(engine, attacker, style, depth);
    grid_undo(&engine->grid, cell);
    return proof;
}

// Like attack_prove, but if the attacker is the mover, it also records the winning move.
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

// The defence prover is thirty times slower a position than the others. It seldom succeeds soon
// above potential 2, or ever above 3.
static uint64_t defence_allowance(const Solver *solver) {
    const Engine *engine = solver->engine;
    const int potential = grid_prospects(&engine->grid, engine->grid.turn).potential;
    if (solver->allowance < PATIENT_ALLOWANCE)
        return potential < 2 * WHOLE ? 2 * solver->allowance : solver->allowance / 32;
    return (uint64_t)larger(engine->thread_count, 1) *
           (potential <= 3 * WHOLE ? 4 * solver->allowance : solver->allowance / 2);
}

// Gives each prover one turn on the question of whether the side to move can win.
static void inquire(Solver *solver, Inquiry *inquiry) {
    Engine *engine = solver->engine;
    const Mark attacker = engine->grid.turn;
    counter_allow(&engine->counter, solver->allowance);
    while (inquiry->proof == PROOF_NONE && inquiry->depth <= DEEPEST_THREATS) {
        inquiry->proof = prove(solver, attacker, ATTACK_THREATS, inquiry->depth);
        if (counter_is_interrupted(&engine->counter)) break;
        inquiry->depth++;
    }
    const uint64_t defence_nodes = defence_allowance(solver);
    counter_allow(&engine->counter, defence_nodes);
    while (inquiry->proof == PROOF_NONE && inquiry->width <= LAST_WIDTH) {
        Cover cover;
        if (defence_nodes > LONG_TURN_NODES ? defence_prove_at_length(engine, inquiry->width)
                                            : defence_prove(engine, inquiry->width, &cover))
            inquiry->proof = PROOF_CANNOT_WIN;
        if (counter_is_interrupted(&engine->counter)) break;
        inquiry->width *= 2;
    }
    const bool is_last_hope = inquiry->depth > DEEPEST_THREATS && inquiry->width > LAST_WIDTH;
    if (inquiry->proof == PROOF_NONE &&
        (is_last_hope || bits_count(engine->grid.free) <= EXHAUSTIBLE_CELLS)) {
        counter_allow(&engine->counter,
                      inquiry->width > LAST_WIDTH ? 8 * solver->allowance : solver->allowance);
        inquiry->proof = prove(solver, attacker, ATTACK_THREATS, ANY_DEPTH);
    }
    if (inquiry->proof != PROOF_NONE || inquiry->width > LAST_WIDTH)
        engine->headway = (ProofProgress){0};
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

// Makes `cell` the candidate for a safe move, unless it is already refuted.
static void prefer(Solver *solver, int cell) {
    uint8_t *cells = solver->moves.cells;
    for (int i = solver->candidate + 1; i < solver->moves.count; i++) {
        if (cells[i] != cell) continue;
        cells[i] = cells[solver->candidate];
        cells[solver->candidate] = (uint8_t)cell;
        solver->reply = new_inquiry;
    }
}

// Runs whole iterations of the search, because one that is cut short would have to start again.
static void consult_search(Solver *solver, uint64_t nodes) {
    NodeCounter *counter = &solver->engine->counter;
    SearchRoot *root = &solver->root;
    const uint64_t enough = counter->nodes + nodes;
    counter->pause_at = UINT64_MAX;
    while (counter->nodes < enough && !counter_has_stopped(counter) && search_can_deepen(root) &&
           !search_is_decided(root))
        search_deepen(&solver->engine->searcher, root);
    if (!search_is_decided(root)) return;
    solver->plies = SCORE_WIN - abs(root->score);
    prefer(solver, root->best);
    if (root->score < 0) solver->candidate = solver->moves.count;
    if (root->score > 0) solver->attack.proof = PROOF_WINS;
    solver->winning = root->best;
}

static int quickest_win(Solver *solver) {
    NodeCounter *counter = &solver->engine->counter;
    counter_allow(counter, QUICKEST_ALLOWANCE);
    for (int depth = 1; 2 * depth + 1 < solver->plies && !counter_is_interrupted(counter); depth++)
        if (prove(solver, solver->mover, ATTACK_QUICKEST, depth) == PROOF_WINS)
            solver->plies = 2 * depth + 1;
    return solver->winning;
}

// Of the moves that hold out for as long as can be seen, the search's choice comes first.
static int slowest_loss(Solver *solver) {
    Engine *engine = solver->engine;
    const Candidates *moves = &solver->moves;
    int slowest = 0;
    solver->candidate = 0;
    prefer(solver, solver->root.best);
    counter_allow(&engine->counter, QUICKEST_ALLOWANCE);
    for (int depth = 1; 2 * depth <= solver->plies; depth++) {
        int i = slowest;
        while (i < moves->count &&
               prove_after(engine, moves->cells[i], mark_opponent(solver->mover), ATTACK_QUICKEST,
                           depth) == PROOF_WINS)
            i++;
        if (i == moves->count) solver->plies = 2 * depth;
        if (i == moves->count || counter_is_interrupted(&engine->counter)) break;
        slowest = i;
    }
    return moves->cells[slowest];
}

static Value value_of(const Solver *solver) {
    if (solver->attack.proof == PROOF_WINS) return value_win_for(solver->mover);
    if (is_lost(solver)) return value_win_for(mark_opponent(solver->mover));
    const bool is_drawn =
        solver->attack.proof == PROOF_CANNOT_WIN && solver->reply.proof == PROOF_CANNOT_WIN;
    return is_drawn ? VALUE_DRAW : VALUE_UNKNOWN;
}

static bool cannot_win(const Solver *solver, Mark mark) {
    if (mark == solver->mover) return solver->attack.proof == PROOF_CANNOT_WIN || is_lost(solver);
    return solver->attack.proof == PROOF_WINS || solver->reply.proof == PROOF_CANNOT_WIN;
}

static Value value_if_finished(const Grid *grid) {
    for (int line = 0; line < grid->line_count; line++) {
        if (grid->held[MARK_X][line] == grid->k) return VALUE_X_WIN;
        if (grid->held[MARK_O][line] == grid->k) return VALUE_O_WIN;
    }
    return bits_any(grid->free) ? VALUE_UNKNOWN : VALUE_DRAW;
}

// Proving a move safe takes many turns, so when the value is wanted the candidate stays put.
static void take_turns(Solver *solver, Aim aim) {
    const int n = solver->engine->grid.n;
    const bool is_in_play = aim == AIM_MOVE && n > SOLVABLE_SIZE;
    const uint64_t first = is_in_play ? FIRST_ALLOWANCE_IN_PLAY : FIRST_ALLOWANCE;
    for (solver->allowance = first;
         value_of(solver) == VALUE_UNKNOWN && !counter_has_stopped(&solver->engine->counter) &&
         !(aim == AIM_SAFE_MOVE && solver->reply.proof == PROOF_CANNOT_WIN);
         solver->allowance *= 2) {
        if (n > ALWAYS_SOLVED_SIZE)
            consult_search(solver,
                           solver->allowance * (is_in_play ? SEARCH_SHARE_IN_PLAY : SEARCH_SHARE));
        if (search_is_decided(&solver->root)) return;
        if (is_in_play || solver->allowance == first) prefer(solver, solver->root.best);
        if (aim != AIM_SAFE_MOVE) inquire(solver, &solver->attack);
        if (aim != AIM_ANY_WIN && solver->attack.proof != PROOF_WINS) find_safe_move(solver);
    }
    if (solver->reply.proof != PROOF_CANNOT_WIN) prefer(solver, solver->root.best);
}

Answer solver_run(Engine *engine, const Question *question, Aim aim) {
    grid_init(&engine->grid, question);
    const Value finished = value_if_finished(&engine->grid);
    if (finished != VALUE_UNKNOWN)
        return (Answer){.value = finished, .best = NO_CELL, .chance = chance_of_value(finished)};
    Solver solver = {.engine = engine,
                     .mover = engine->grid.turn,
                     .attack = new_inquiry,
                     .reply = new_inquiry,
                     .plies = bits_count(engine->grid.free)};
    list_moves(&solver, question->seed);
    search_start(&engine->searcher, &solver.root, question->board.cells, question->seed);
    take_turns(&solver, aim);

    Answer answer = {.value = value_of(&solver),
                     .accepts_draw = question->asked_for_draw != MARK_NONE &&
                                     cannot_win(&solver, question->asked_for_draw)};
    const bool wins = solver.attack.proof == PROOF_WINS;
    if ((solver.plies % 2 == 1) != wins) solver.plies--;              // the winner moves last
    if (aim == AIM_ANY_WIN || aim == AIM_SAFE_MOVE) solver.plies = 1; // no quicker way is wanted
    answer.best = wins               ? quickest_win(&solver)
                  : is_lost(&solver) ? slowest_loss(&solver)
                                     : solver.moves.cells[solver.candidate];
    answer.plies = value_is_win(answer.value) ? solver.plies : 0;
    answer.chance = chance_of(question, answer.value, solver.root.score);
    answer.nodes = engine->counter.nodes;
    return answer;
}
