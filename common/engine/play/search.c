// Principal variation search, with iterative deepening.
//
// The problem. With some sixty moves in each position, a search of them all sees five moves ahead,
// and attacks take twenty.
//
// The guarantee. A score that says win or loss is true, and so is its length as an upper bound. A
// side is only ever called lost after all of its possible defences were searched. Any other score
// is an estimate.
//
// The way. A four leaves one reply, which costs no depth, and an open three leaves a few. Moves are
// tried in the order of their promise; the later ones get less depth unless they turn out well, and
// near the leaves none. A position that looks good enough even after a pass is not searched
// further, which is safe here as an extra mark never hurts. At the leaves, only runs of fours are
// followed.
#include "common/engine/play/search.h"

#include "common/engine/play/candidates.h"

enum {
    PLY = 16, // depths are in sixteenths of a move
    UNBOUNDED = SCORE_WIN + 1,
    NO_SCORE = -UNBOUNDED,
};

// Halving or doubling any of these changes little in self-play.
enum {
    FUTILITY_MARGIN = 90, // per ply left: this far above beta, a position is not searched
    RAZOR_MARGIN = 150,   // per ply left: this far below alpha, only its fours are searched
    LATE_MOVES = 6,       // this many moves are always tried, and more as the depth grows
    RANK_REDUCTION = 4,
    GAP_REDUCTION = 8, // for each PROMISE_ONE behind the first move
    PRUNE_BELOW = 2 * PLY,
    REPLY_COST = PLY / 2, // the depth that an answer to an open three uses up
    PASS_REDUCTION = 3 * PLY,
    KILLER_PROMISE = 3 * PROMISE_ONE / 2,
};

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2 } Bound; // an exact score has both bits

struct SearchEntry {
    uint64_t key;
    int16_t score; // a win's length counts from this position
    int16_t depth;
    uint8_t bounds;
    uint8_t move; // plus one, so that NO_CELL is 0
    uint8_t generation;
};

// The arguments of one call of the search.
typedef struct {
    int alpha;
    int beta;
    int depth;
    int ply;
} Window;

static int search(Searcher *searcher, const Position *position, Window window);

bool searcher_init(Searcher *searcher, size_t bytes, NodeCounter *counter) {
    size_t count = 1;
    while (2 * count * sizeof(SearchEntry) <= bytes)
        count *= 2;
    searcher->entries = calloc(count, sizeof(SearchEntry));
    searcher->entry_mask = count - 1;
    searcher->counter = counter;
    geometry_init(&searcher->geometry);
    evaluator_init(&searcher->evaluator, &searcher->geometry, &trained_weights);
    return searcher->entries != NULL;
}

void searcher_reset(Searcher *searcher, int n, int k) {
    geometry_prepare(&searcher->geometry, n, k);
    memset(searcher->killers, UINT8_MAX, sizeof searcher->killers);
    if (++searcher->generation > 0) return;
    memset(searcher->entries, 0, (searcher->entry_mask + 1) * sizeof(SearchEntry));
    searcher->generation = 1;
}

static bool is_loss(int score) {
    return score <= -LEAST_WIN_SCORE;
}

// Returns the score that the same win or loss would have if it were `plies` moves further away.
static int postponed(int score, int plies) {
    return score >= LEAST_WIN_SCORE ? score - plies : is_loss(score) ? score + plies : score;
}

static Bits fours_of(const Bits threats[THREAT_COUNT]) {
    return bits_or(bits_or(threats[THREAT_FOUR], threats[THREAT_FOUR_AND_MORE]),
                   threats[THREAT_DOUBLE]);
}

// Returns the score of a position that its threats decide without any search, or else NO_SCORE.
static int immediate_score(const Position *position, int ply) {
    const Bits *own = position->threats[position->side];
    const Bits blocks = position->threats[!position->side][THREAT_WIN];
    if (bits_any(own[THREAT_WIN])) return SCORE_WIN - ply - 1;
    if (bits_several(blocks)) return -(SCORE_WIN - ply - 2);
    return !bits_any(blocks) && bits_any(own[THREAT_DOUBLE]) ? SCORE_WIN - ply - 3 : NO_SCORE;
}

// Returns the score of a win by consecutive fours that starts among `cells`, or else NO_SCORE.
static int win_by_fours(Searcher *searcher, const Position *position, Bits cells, int ply) {
    const Geometry *geometry = &searcher->geometry;
    const int side = position->side;
    const Bits blocks = position->threats[!side][THREAT_WIN];
    const Bits fours = bits_any(blocks)
                           ? bits_and(blocks, fours_of(position->threats[side]))
                           : bits_and(cells, position->threats[side][THREAT_FOUR_AND_MORE]);
    BITS_FOREACH (cell, fours) {
        Position next = *position;
        position_play(&next, geometry, cell);
        if (bits_several(next.threats[side][THREAT_WIN])) return SCORE_WIN - ply - 3;
        position_play(&next, geometry, bits_first(next.threats[side][THREAT_WIN]));
        if (!counter_add(searcher->counter)) break;
        int score = immediate_score(&next, ply + 2);
        if (score == NO_SCORE)
            score = win_by_fours(searcher, &next, geometry->in_reach[cell], ply + 2);
        if (score > 0) return score;
    }
    return NO_SCORE;
}

// Returns every move that does not lose at once, and perhaps a few that do. Cells that are dead for
// both sides are left out, because playing one is like passing.
static Bits sensible_moves(const Geometry *geometry, const Position *position) {
    const Bits *own = position->threats[position->side];
    const Bits *other = position->threats[!position->side];
    if (bits_any(own[THREAT_WIN])) return own[THREAT_WIN];
    if (bits_any(other[THREAT_WIN])) return other[THREAT_WIN];
    if (!bits_any(other[THREAT_DOUBLE]))
        return bits_or(position_live(position, geometry, 0), position_live(position, geometry, 1));
    // A double threat is stopped on its own cell, or on one that it would win with. The opponent
    // could make a four on each of those.
    Bits defences = fours_of(other);
    BITS_FOREACH (cell, other[THREAT_DOUBLE])
        defences = bits_and(defences, geometry->in_reach[cell]);
    return bits_or(bits_any(defences) ? defences : other[THREAT_DOUBLE], fours_of(own));
}

static void list_moves(const Searcher *searcher, const Position *position, int ply,
                       Candidates *moves) {
    moves->count = 0;
    BITS_FOREACH (cell, sensible_moves(&searcher->geometry, position)) {
        moves->cells[moves->count] = (uint8_t)cell;
        moves->scores[moves->count++] = evaluate_move(&searcher->evaluator, position, cell) +
                                        (cell == searcher->killers[ply] ? KILLER_PROMISE : 0);
    }
}

// Puts the best move of a shallower search first, by scoring it just above the most promising.
static void put_first(Candidates *moves, int cell) {
    int most = INT32_MIN;
    for (int i = 0; i < moves->count; i++)
        most = (int)larger(most, moves->scores[i]);
    for (int i = 0; i < moves->count; i++)
        if (moves->cells[i] == cell) moves->scores[i] = most + 1;
}

static int log2_of(int number) {
    return 31 - __builtin_clz((unsigned)number);
}

static int reduction_for(const Candidates *moves, int rank, int depth) {
    if (rank == 0) return 0;
    return RANK_REDUCTION * log2_of(rank + 1) * log2_of(depth / PLY + 2) +
           GAP_REDUCTION * (moves->scores[0] - moves->scores[rank]) / PROMISE_ONE;
}

// A later move is expected to fail, so it first gets the cheapest search that could show otherwise.
static int search_move(Searcher *searcher, const Position *next, Window window, bool is_first,
                       int reduction) {
    const int alpha = window.alpha;
    Window reply = {-alpha - 1, -alpha, window.depth - reduction, window.ply + 1};
    int score = is_first ? UNBOUNDED : -search(searcher, next, reply);
    reply.depth = window.depth;
    if (!is_first && score > alpha && reduction > 0) score = -search(searcher, next, reply);
    reply.alpha = -window.beta;
    if (is_first || (score > alpha && score < window.beta)) score = -search(searcher, next, reply);
    return score;
}

// Sets `best_move` only to a move that beats alpha.
static int search_moves(Searcher *searcher, const Position *position, Candidates *moves,
                        Window window, int *best_move) {
    const bool is_answering = bits_any(position->threats[!position->side][THREAT_DOUBLE]);
    const int plies_left = window.depth / PLY;
    const bool may_prune = window.ply > 0;
    int best = NO_SCORE;
    window.depth -= moves->count == 1 ? 0 : is_answering ? REPLY_COST : PLY;
    for (int rank = 0; rank < moves->count && window.alpha < window.beta; rank++) {
        const int cell = candidates_pick(moves, rank);
        const int reduction = reduction_for(moves, rank, plies_left * PLY);
        if (may_prune && !is_loss(best) &&
            (rank >= LATE_MOVES + plies_left * plies_left ||
             window.depth - reduction < -PRUNE_BELOW))
            break;
        Position next = *position;
        position_play(&next, &searcher->geometry, cell);
        const int score = search_move(searcher, &next, window, rank == 0, reduction);
        if (counter_is_interrupted(searcher->counter)) break;
        best = (int)larger(best, score);
        if (score <= window.alpha) continue;
        window.alpha = score;
        *best_move = cell;
    }
    if (best >= window.beta) searcher->killers[window.ply] = (uint8_t)*best_move;
    return best;
}

static bool null_move_cuts_off(Searcher *searcher, const Position *position, Window window) {
    Position passed = *position;
    position_pass(&passed);
    const int depth = window.depth - PASS_REDUCTION - window.depth / 4;
    return -search(searcher, &passed,
                   (Window){-window.beta, -window.beta + 1, depth, window.ply + 1}) >= window.beta;
}

// Returns a score if the position is a leaf or can be pruned, or else NO_SCORE.
static int score_without_moves(Searcher *searcher, const Position *position, Window window) {
    const Geometry *geometry = &searcher->geometry;
    const bool is_scout = window.beta == window.alpha + 1 && abs(window.beta) <= MAX_EVALUATION;
    if (window.depth > 0 && !is_scout) return NO_SCORE;
    const int estimate = evaluate(&searcher->evaluator, position);
    if (window.depth <= 0 || estimate + RAZOR_MARGIN * (window.depth + PLY) / PLY <= window.alpha)
        return estimate >= window.beta
                   ? estimate
                   : (int)larger(estimate,
                                 win_by_fours(searcher, position, geometry->cells, window.ply));
    if (estimate < window.beta || bits_any(position->threats[!position->side][THREAT_DOUBLE]))
        return NO_SCORE;
    if (estimate - FUTILITY_MARGIN * (window.depth + PLY) / PLY >= window.beta) return estimate;
    return window.depth >= 2 * PLY && window.ply < MAX_CELLS &&
                   null_move_cuts_off(searcher, position, window)
               ? window.beta
               : NO_SCORE;
}

// Returns whether a table entry makes the search needless. A win or a loss holds at any depth.
static bool entry_cuts_off(const SearchEntry *entry, int score, Window window) {
    const bool is_deep = entry->depth >= window.depth && window.beta == window.alpha + 1;
    return (entry->bounds & BOUND_LOWER && score >= window.beta && (is_deep || is_loss(-score))) ||
           (entry->bounds & BOUND_UPPER && score <= window.alpha && (is_deep || is_loss(score)));
}

static int search_with_table(Searcher *searcher, const Position *position, Window window) {
    SearchEntry *entry = &searcher->entries[position->key & searcher->entry_mask];
    const bool is_known = entry->key == position->key && entry->generation == searcher->generation;
    int best_move = is_known ? entry->move - 1 : NO_CELL;
    if (is_known && entry_cuts_off(entry, postponed(entry->score, window.ply), window))
        return postponed(entry->score, window.ply);
    int score = score_without_moves(searcher, position, window);
    if (score != NO_SCORE) return score;

    Candidates moves;
    list_moves(searcher, position, window.ply, &moves);
    if (moves.count == 0) return 0;
    if (best_move != NO_CELL) put_first(&moves, best_move);
    score = search_moves(searcher, position, &moves, window, &best_move);
    if (counter_is_interrupted(searcher->counter)) return 0;
    *entry = (SearchEntry){
        .key = position->key,
        .score = (int16_t)postponed(score, -window.ply),
        .depth = (int16_t)window.depth,
        .bounds = (uint8_t)((score > window.alpha ? BOUND_LOWER : 0) |
                            (score < window.beta ? BOUND_UPPER : 0)),
        .move = (uint8_t)(best_move + 1),
        .generation = searcher->generation,
    };
    return score;
}

static int search(Searcher *searcher, const Position *position, Window window) {
    if (!counter_add(searcher->counter)) return 0;
    const int score = immediate_score(position, window.ply);
    if (score != NO_SCORE) return score;
    if (window.alpha >= SCORE_WIN - window.ply - 3) return window.alpha; // no quicker win is left
    const Bits blocks = position->threats[!position->side][THREAT_WIN];
    if (!bits_any(blocks))
        return window.depth > 0 ? search_with_table(searcher, position, window)
                                : score_without_moves(searcher, position, window);
    Position next = *position;
    position_play(&next, &searcher->geometry, bits_first(blocks));
    return search_move(searcher, &next, window, true, 0);
}

void search_start(const Searcher *searcher, SearchRoot *root, const uint8_t cells[],
                  uint64_t seed) {
    *root = (SearchRoot){.seed = seed, .best = NO_CELL};
    position_init(&root->position, &searcher->geometry, cells);
}

void search_deepen(Searcher *searcher, SearchRoot *root) {
    Candidates moves = {0};
    list_moves(searcher, &root->position, 0, &moves);
    uint64_t random_state = root->seed; // so that moves which are about as good take turns
    for (int i = 0; i < moves.count; i++)
        moves.scores[i] += random_below(&random_state, PROMISE_ONE);
    put_first(&moves, root->best);
    root->depth++;
    if (bits_any(root->position.threats[root->position.side][THREAT_WIN])) {
        root->best = candidates_pick(&moves, 0);
        root->score = SCORE_WIN - 1;
        return;
    }
    int best = NO_CELL;
    const int score = search_moves(searcher, &root->position, &moves,
                                   (Window){-UNBOUNDED, UNBOUNDED, root->depth * PLY, 0}, &best);
    if (best == NO_CELL) return;
    root->best = best;
    // An interrupted search may not have reached the move that avoids the loss.
    if (!counter_is_interrupted(searcher->counter) || !is_loss(score)) root->score = score;
}
