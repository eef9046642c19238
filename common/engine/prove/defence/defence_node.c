// What can be said of one position without searching it.
#include "common/engine/prove/defence/defence_node.h"

typedef enum { RECALLED_NOTHING, RECALLED_DEFENCE, RECALLED_FAILURE } Recalled;

void node_prepare(const Defence *defence, Node *node) {
    const Grid *grid = &defence->engine->grid;
    needs_simplify_for_attacker(&node->needs, &node->survey, &node->cover.pairs);
    node->symmetry = node->ply < SYMMETRIC_PLIES ? needs_least_symmetry(&node->needs, grid) : 0;
    node->key = needs_key(&node->needs, grid, node->symmetry);
}

static void complete_cover(const Grid *grid, Node *node, const TableEntry *entry) {
    Cover *cover = &node->cover;
    cover->rest = entry->logged;
    cover->symmetry = (uint8_t)symmetry_then(entry->symmetry, symmetry_undoing(node->symmetry));
    cover->zone =
        bits_or(grid_image(grid, entry->zone, cover->symmetry), pairs_cells(&cover->pairs));
    if (cover->reply != NO_CELL) cover->zone = bits_or(cover->zone, bits_of(cover->reply));
}

void node_record_defence(const Defence *defence, Node *node, Bits zone, const Covers *covers,
                         uint64_t nodes) {
    Engine *engine = defence->engine;
    TableEntry entry = {
        .proof = PROOF_CANNOT_WIN, .zone = zone, .symmetry = (uint8_t)node->symmetry};
    const Bits given = bits_without(bits_or(node->needs.held, node->survey.cells), zone);
    if (engine->log) entry.logged = defence_log_add(engine->log, given, zone, covers);
    if (engine->log && engine->log->is_full) defence->counter->is_out_of_budget = true;
    transposition_add(&engine->table, node->key, entry, nodes);
    complete_cover(&engine->grid, node, &entry);
}

void node_record_failure(const Defence *defence, const Node *node, uint64_t nodes) {
    transposition_add(&defence->engine->table, node->key,
                      (TableEntry){.limit = (uint8_t)defence->width}, nodes);
}

static Recalled recall(const Defence *defence, Node *node) {
    TableEntry entry = {.proof = PROOF_CANNOT_WIN}; // which is right if no need is left
    if (bits_any(needs_winning_cells(&node->needs))) return RECALLED_FAILURE;
    if (node->needs.count > 0 && !transposition_find(&defence->engine->table, node->key, &entry))
        return RECALLED_NOTHING;
    if (entry.proof != PROOF_CANNOT_WIN)
        return entry.limit >= defence->width ? RECALLED_FAILURE : RECALLED_NOTHING;
    complete_cover(&defence->engine->grid, node, &entry);
    return RECALLED_DEFENCE;
}

bool node_is_known_to_hold(const Defence *defence, Node *node) {
    return recall(defence, node) == RECALLED_DEFENCE;
}

int node_assess(const Defence *defence, Node *node, Pairs *pairs, int steps, Bits unwanted) {
    if (!counter_add(defence->counter) || defence_is_interrupted(defence)) return FAILS;
    const Recalled recalled = recall(defence, node);
    if (recalled != RECALLED_NOTHING) return recalled == RECALLED_DEFENCE ? HOLDS : FAILS;
    const int left =
        annealing_improve(&node->needs, pairs, steps, node->key.place + (uint64_t)steps);
    // The danger is the mean of two estimates, as each predicts part of the size of a proof.
    if (left > 0) return (left + node->survey.potential) / 2;
    Covers covers = {0};
    if (defence->engine->log)
        covers_add(&covers, &(Cover){.pairs = *pairs}, &defence->engine->grid, 0);
    node_record_defence(defence, node, paired_defence_zone(&node->needs, pairs, unwanted), &covers,
                        0);
    buffer_free(&covers.packed);
    return HOLDS;
}
