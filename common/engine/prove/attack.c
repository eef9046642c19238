// Proves that the attacker can force a win, by searching the real game.
//
// The problem. The attacker needs one move that wins against every reply (an AND/OR tree), and on
// a large board that tree is far too big to search whole.
//
// The guarantee. PROOF_WINS and PROOF_CANNOT_WIN are exact. Only the attacker's moves are ever left
// out, and a search that left some out and found no win says PROOF_NONE.
//
// The way. Most wins are a chain of threats, each of which leaves the defender one reply. So
// threats cost no depth, and only the likeliest quiet moves are tried, more of them as the depth
// grows. The transposition table treats the board's eight symmetries as one position.
#include "common/engine/prove/provers.h"

typedef struct {
    Engine *engine;
    Mark attacker;
    AttackStyle style;
    uint64_t salt; // keeps each attacker's and each style's entries apart
} Attack;

// The moves worth trying in a position.
typedef struct {
    Bits cells;
    Bits free_of_charge; // these do not use up depth
    int width;
    bool is_everything; // no move was left out that could make a difference
} Choice;

static Proof search(const Attack *attack, int depth, int ply);

// Returns true, and sets `proof`, if the position is decided without trying moves.
static bool is_decided(const Attack *attack, const Prospects *own, const Prospects *other,
                       int depth, Proof *proof) {
    const bool is_attacking = attack->engine->grid.turn == attack->attacker;
    const Prospects *attacker = is_attacking ? own : other;
    if (attack->style == ATTACK_QUICKEST && depth < attacker->fewest && bits_any(attacker->useful))
        *proof = PROOF_NONE;
    else if (bits_any(own->winning))
        *proof = is_attacking ? PROOF_WINS : PROOF_CANNOT_WIN;
    else if (bits_several(other->winning))
        *proof = is_attacking ? PROOF_CANNOT_WIN : PROOF_WINS;
    // Erdős and Selfridge: below potential 1, the defender's best block undoes any move's gain.
    // A move at most doubles the potential.
    else if (attacker->potential * (is_attacking ? 2 : 1) < WHOLE)
        *proof = PROOF_CANNOT_WIN;
    else
        return false;
    return true;
}

// Cells on no open line are skipped: playing one is like passing, which is never better.
static Choice choose(const Attack *attack, const Prospects *own, const Prospects *other,
                     int depth) {
    const Grid *grid = &attack->engine->grid;
    const bool is_attacking = grid->turn == attack->attacker;
    const bool counts_threats = attack->style == ATTACK_QUICKEST;
    Choice choice = {bits_or(own->useful, other->useful), grid->free, MAX_CELLS, true};
    if (is_attacking)
        choice.free_of_charge = counts_threats ? (Bits){0} : bits_or(own->forcing, other->winning);
    if (bits_any(other->winning)) {
        choice.cells = other->winning;
    } else if (is_attacking && depth <= (counts_threats ? 2 : 0)) {
        choice.cells = own->forcing;
        choice.is_everything = false;
    } else if (is_attacking && !counts_threats) {
        choice.width = bits_count(own->forcing) + 6 + 2 * depth;
        choice.is_everything = choice.width >= bits_count(choice.cells);
    }
    return choice;
}

static Proof try_moves(const Attack *attack, const Choice *choice, int depth, int ply) {
    Engine *engine = attack->engine;
    Grid *grid = &engine->grid;
    const bool is_attacking = grid->turn == attack->attacker;
    Candidates candidates;
    grid_score(grid, choice->cells, &candidates);
    for (int i = 0; i < candidates.count; i++)
        if (is_attacking && candidates.cells[i] == engine->refutations[ply])
            candidates.scores[i] = INT32_MAX;

    const Proof unless_one_works = is_attacking ? PROOF_CANNOT_WIN : PROOF_WINS;
    Proof proof = choice->is_everything ? unless_one_works : PROOF_NONE;
    for (int i = 0; i < smaller(candidates.count, choice->width); i++) {
        const int cell = candidates_pick(&candidates, i);
        const bool is_free = depth == ANY_DEPTH || bits_has(choice->free_of_charge, cell);
        grid_play(grid, cell);
        const Proof after = search(attack, is_free ? depth : depth - 1, ply + 1);
        grid_undo(grid, cell);
        if (after == unless_one_works) continue;
        if (after == PROOF_WINS) engine->refutations[ply] = cell;
        if (after != PROOF_NONE || !is_attacking || counter_is_interrupted(&engine->counter))
            return after;
        proof = PROOF_NONE;
    }
    return proof;
}

static Proof search(const Attack *attack, int depth, int ply) {
    Engine *engine = attack->engine;
    const Grid *grid = &engine->grid;
    if (!counter_add(&engine->counter)) return PROOF_NONE;
    const Prospects own = grid_prospects(grid, grid->turn);
    const Prospects other = grid_prospects(grid, mark_opponent(grid->turn));
    Proof proof = PROOF_NONE;
    if (is_decided(attack, &own, &other, depth, &proof)) return proof;
    const Choice choice = choose(attack, &own, &other, depth);
    if (!bits_any(choice.cells)) return PROOF_NONE;

    Key key = grid_key(grid);
    key.place ^= attack->salt;
    key.check ^= attack->salt;
    TableEntry entry;
    if (transposition_find(&engine->table, key, &entry)) {
        if (entry.proof == PROOF_CANNOT_WIN) return PROOF_CANNOT_WIN;
        if (entry.proof == PROOF_WINS && (entry.limit <= depth || attack->style == ATTACK_THREATS))
            return PROOF_WINS;
        if (entry.proof == PROOF_NONE && entry.limit >= depth) return PROOF_NONE;
    }

    const uint64_t nodes_before = engine->counter.nodes;
    proof = try_moves(attack, &choice, depth, ply);
    if (proof != PROOF_NONE || !counter_is_interrupted(&engine->counter))
        transposition_add(&engine->table, key,
                          (TableEntry){.proof = (uint8_t)proof, .limit = (uint8_t)depth},
                          engine->counter.nodes - nodes_before);
    return proof;
}

Proof attack_prove(Engine *engine, Mark attacker, AttackStyle style, int depth) {
    const Attack attack = {engine, attacker, style, random_mix((uint64_t)attacker << 8 | style)};
    return search(&attack, depth, 0);
}
