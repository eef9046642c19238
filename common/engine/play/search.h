// The alpha-beta search, which chooses the move wherever nothing is proven.
#pragma once

#include "common/engine/node_counter.h"
#include "common/engine/play/evaluation.h"

// A win that takes p more moves scores SCORE_WIN - p.
enum { SCORE_WIN = 30000, LEAST_WIN_SCORE = SCORE_WIN - 2 * MAX_CELLS };

typedef struct SearchEntry SearchEntry;

typedef struct {
    Geometry geometry;
    Evaluator evaluator;
    SearchEntry *entries; // its own transposition table
    size_t entry_mask;
    uint8_t generation;
    uint8_t killers[2 * MAX_CELLS]; // by ply, the move that last caused a cut-off there
    NodeCounter *counter;
} Searcher;

// How far the search of one position has got.
typedef struct {
    Position position;
    uint64_t seed;
    int depth;
    int score; // for the side to move
    int best;  // NO_CELL until depth 1, or if no move can make a difference
} SearchRoot;

// The searcher must be zeroed.
bool searcher_init(Searcher *searcher, size_t bytes, NodeCounter *counter);
// Call this before each new question.
void searcher_reset(Searcher *searcher, int n, int k);

// The game must not be over.
void search_start(const Searcher *searcher, SearchRoot *root, const uint8_t cells[], uint64_t seed);
// Goes one step deeper. If the node counter interrupts it, the root keeps the best that was found.
void search_deepen(Searcher *searcher, SearchRoot *root);

// If this is true, the score is a proven win or loss: see search.c.
static inline bool search_is_decided(const SearchRoot *root) {
    return root->score >= LEAST_WIN_SCORE || root->score <= -LEAST_WIN_SCORE;
}

static inline bool search_can_deepen(const SearchRoot *root) {
    return root->depth < MAX_CELLS && (root->depth == 0 || root->best != NO_CELL);
}
