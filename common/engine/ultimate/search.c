// Alpha-beta with a principal variation, a table of positions, and reductions for late moves.
#include "common/engine/ultimate/search.h"

enum {
    BOUND_LOWER = 1,
    BOUND_UPPER = 2,
    MOST_HISTORY = 8192,
    // Near the leaves, a guess that is this much too good for each ply left ends the search.
    MARGIN = 60,
    DEEPEST_MARGIN = 5,
    ASPIRATION = 40,
};

UltimateSearch *ultimate_search_new(size_t bytes, NodeCounter *counter) {
    size_t count = 1;
    while (2 * count * sizeof(UltimateEntry) <= bytes)
        count *= 2;
    UltimateSearch *search = calloc(1, sizeof *search + count * sizeof(UltimateEntry));
    if (!search) return NULL;
    search->network = network_of(&ultimate_weights);
    search->counter = counter;
    search->table_mask = count - 1;
    return search;
}

void ultimate_search_forget(UltimateSearch *search) {
    search->salt = random_mix(search->salt + 1);
    memset(search->history, 0, sizeof search->history);
    for (int ply = 0; ply <= MOST_PLIES; ply++)
        search->frames[ply].killer = NO_MOVE;
}

// The two searches' scores mean different things, so they have different keys.
static uint64_t key_of(const UltimatePosition *position, bool is_to_end) {
    return position->key ^ random_mix((uint64_t)position->playable << 2 |
                                      (uint64_t)position->side << 1 | is_to_end);
}

typedef struct {
    int count;
    int32_t ranked[NINE * NINE]; // each move's promise, with the move in the low byte
} MoveList;

static bool is_capture(const UltimatePosition *position, Move move) {
    return completing[position->marks[position->side][move >> 4]] >> (move & 15) & 1;
}

static void list_moves(const UltimateSearch *search, const Frame *frame, Move first,
                       MoveList *list) {
    const UltimatePosition *position = &frame->position;
    list->count = 0;
    NINE_FOREACH (board, position->playable) {
        NINE_FOREACH (cell, free_cells(position, board)) {
            const Move move = move_of(board, cell);
            int promise = search->history[position->side][move];
            if (is_capture(position, move)) promise += MOST_HISTORY / 2;
            if (position->closed >> cell & 1)
                promise -= MOST_HISTORY / 2;
            else if (capturing_cells(position, !position->side, cell))
                promise -= MOST_HISTORY / 4;
            if (move == frame->killer) promise += MOST_HISTORY / 2;
            if (move == first) promise = 4 * MOST_HISTORY;
            list->ranked[list->count++] = (promise + 4 * MOST_HISTORY) * 256 + move;
        }
    }
}

static Move pick_move(MoveList *list, int index) {
    for (int i = index + 1; i < list->count; i++) {
        const int32_t best = list->ranked[index];
        const int32_t other = list->ranked[i];
        list->ranked[index] = other > best ? other : best;
        list->ranked[i] = other > best ? best : other;
    }
    return (Move)(list->ranked[index] & 0xff);
}

// The move at `index` was good enough, and those before it were not.
static void learn_from_cutoff(UltimateSearch *search, Frame *frame, const MoveList *list, int index,
                              int depth) {
    const int bonus = (int)smaller(32 * (int64_t)depth * depth, MOST_HISTORY / 4);
    for (int i = 0; i <= index; i++) {
        int16_t *history = &search->history[frame->position.side][list->ranked[i] & 0xff];
        *history =
            (int16_t)(*history + (i == index ? bonus : -bonus) - *history * bonus / MOST_HISTORY);
    }
    frame->killer = frame->move;
}

static void try_move(Frame *frame, Move move) {
    frame->move = move;
    frame[1].position = frame->position;
    position_play(&frame[1].position, move);
}

// A win's distance is counted from the root in a search, and from the position in the table.
static int shift_win(int score, int plies) {
    return score > LEAST_WIN_SCORE    ? score + plies
           : score < -LEAST_WIN_SCORE ? score - plies
                                      : score;
}

static bool settles(const UltimateEntry *entry, int score, int alpha, int beta) {
    return entry->bound == (BOUND_LOWER | BOUND_UPPER) ||
           (entry->bound == BOUND_LOWER ? score >= beta : score <= alpha);
}

static uint8_t bound_of(int score, int alpha, int beta) {
    return (uint8_t)((score > alpha ? BOUND_LOWER : 0) | (score < beta ? BOUND_UPPER : 0));
}

static int reduction_for(const Frame *frame, int index, int depth, bool is_principal) {
    if (depth < 3 || index < (is_principal ? 3 : 1)) return 0;
    const int plies = 1 + (index >= 3 && depth >= 5) + (index >= 6) + (depth >= 9 && index >= 2) -
                      is_principal - is_capture(&frame->position, frame->move);
    return (int)larger(smaller(plies, depth - 2), 0);
}

static int search_ahead(UltimateSearch *search, Frame *frame, int depth, int alpha, int beta);

static int search_move(UltimateSearch *search, Frame *frame, int index, int depth, int alpha,
                       int beta) {
    if (index == 0 || depth == 1) return -search_ahead(search, frame + 1, depth - 1, -beta, -alpha);
    const int reduction = reduction_for(frame, index, depth, beta - alpha > 1);
    int score = -search_ahead(search, frame + 1, depth - 1 - reduction, -alpha - 1, -alpha);
    if (score > alpha && reduction > 0)
        score = -search_ahead(search, frame + 1, depth - 1, -alpha - 1, -alpha);
    return score > alpha && score < beta
               ? -search_ahead(search, frame + 1, depth - 1, -beta, -alpha)
               : score;
}

static void bring_sums_up_to_date(const UltimateSearch *search, Frame *frame) {
    frame->sums = frame[-1].sums;
    network_update(search->network, &frame[-1].position, &frame->position, frame[-1].move >> 4,
                   &frame->sums);
}

// A move that wins by a line is never played: the position before it already counts as won.
static int search_ahead(UltimateSearch *search, Frame *frame, int depth, int alpha, int beta) {
    const UltimatePosition *position = &frame->position;
    const int ply = (int)(frame - search->frames);
    if (position->closed == ALL_NINE) return position_result(position) * (WIN_SCORE - ply);
    if (winning_move(position) != NO_MOVE) return WIN_SCORE - ply - 1;
    search->is_stopped = search->is_stopped || !counter_add(search->counter);
    if (depth == 0 || search->is_stopped) {
        if (ply > 0) bring_sums_up_to_date(search, frame);
        return network_score(search->network, position, &frame->sums);
    }

    const uint64_t key = key_of(position, false);
    UltimateEntry *entry = &search->table[key & search->table_mask];
    __builtin_prefetch(entry);
    if (ply > 0) bring_sums_up_to_date(search, frame);
    const bool is_known = entry->check == (key ^ search->salt);
    const int known_score = is_known ? shift_win(entry->score, -ply) : 0;
    const bool may_cut = beta - alpha == 1 && ply > 0;
    if (is_known && may_cut && (entry->depth >= depth || abs(known_score) > LEAST_WIN_SCORE) &&
        settles(entry, known_score, alpha, beta))
        return known_score;
    const int guess =
        is_known ? entry->guess : network_score(search->network, position, &frame->sums);
    if (may_cut && depth <= DEEPEST_MARGIN && abs(beta) < LEAST_WIN_SCORE &&
        guess - MARGIN * depth >= beta)
        return guess - MARGIN * depth / 2;

    MoveList list;
    Move best_move = ply == 0 ? search->best : is_known ? entry->move : NO_MOVE;
    if (best_move == NO_MOVE && depth >= 4) depth--;
    int best = -WIN_SCORE;
    list_moves(search, frame, best_move, &list);
    for (int index = 0; index < list.count && best < beta; index++) {
        try_move(frame, pick_move(&list, index));
        const int floor = best > alpha ? best : alpha;
        const int score = search_move(search, frame, index, depth, floor, beta);
        if (search->is_stopped) return 0;
        if (score > floor) best_move = frame->move;
        if (score > floor && ply == 0) search->best = frame->move;
        if (score > best) best = score;
        if (score >= beta) learn_from_cutoff(search, frame, &list, index, depth);
    }
    *entry = (UltimateEntry){key ^ search->salt, (int16_t)shift_win(best, ply), (int16_t)guess,
                             (uint8_t)depth,     bound_of(best, alpha, beta),   best_move};
    return best;
}

// Returns false if the side to move wins at once, and there is nothing to search.
static bool start(UltimateSearch *search, const UltimatePosition *position, SearchResult *found) {
    search->frames[0].position = *position;
    search->is_stopped = false;
    search->best = found->depth > 0 ? found->move : NO_MOVE;
    if (winning_move(position) != NO_MOVE) found->move = winning_move(position);
    return winning_move(position) == NO_MOVE;
}

bool ultimate_deepen(UltimateSearch *search, const UltimatePosition *position,
                     SearchResult *found) {
    int score = WIN_SCORE - 1;
    if (start(search, position, found)) {
        network_start(search->network, position, &search->frames[0].sums);
        // The score is first sought near the last one, as a narrow window is searched sooner.
        for (int reach = found->depth < 4 ? 2 * WIN_SCORE : ASPIRATION;; reach *= 4) {
            const int alpha = (int)larger(found->score - reach, -WIN_SCORE);
            const int beta = (int)smaller(found->score + reach, WIN_SCORE);
            score = search_ahead(search, search->frames, found->depth + 1, alpha, beta);
            if (search->best != NO_MOVE) found->move = search->best;
            if (search->is_stopped) return false;
            if (score > alpha && score < beta) break;
        }
    }
    found->score = score;
    found->depth++;
    return true;
}

static int search_to_end(UltimateSearch *search, Frame *frame, int alpha, int beta) {
    const UltimatePosition *position = &frame->position;
    const bool is_root = frame == search->frames;
    if (position->closed == ALL_NINE) return position_result(position);
    if (winning_move(position) != NO_MOVE) return 1;
    search->is_stopped = search->is_stopped || !counter_add(search->counter);
    if (search->is_stopped) return 0;
    const uint64_t key = key_of(position, true);
    UltimateEntry *entry = &search->table[key & search->table_mask];
    const bool is_known = entry->check == (key ^ search->salt);
    if (is_known && !is_root && settles(entry, entry->score, alpha, beta)) return entry->score;

    // The other search may have left its opinion of the best move.
    const uint64_t other_key = key_of(position, false);
    const UltimateEntry *opinion = &search->table[other_key & search->table_mask];
    Move best_move = is_root                                        ? search->best
                     : is_known                                     ? entry->move
                     : opinion->check == (other_key ^ search->salt) ? opinion->move
                                                                    : NO_MOVE;
    MoveList list;
    int best = -2;
    list_moves(search, frame, best_move, &list);
    for (int index = 0; index < list.count && best < beta; index++) {
        try_move(frame, pick_move(&list, index));
        const int score = -search_to_end(search, frame + 1, -beta, best > alpha ? -best : -alpha);
        if (search->is_stopped) return 0;
        if (score > best) best_move = frame->move;
        if (score > best) best = score;
        if (score >= beta) learn_from_cutoff(search, frame, &list, index, 2);
    }
    if (is_root) search->best = best_move;
    *entry = (UltimateEntry){key ^ search->salt,          (int16_t)best, 0, 0,
                             bound_of(best, alpha, beta), best_move};
    return best;
}

bool ultimate_search_to_end(UltimateSearch *search, const UltimatePosition *position,
                            SearchResult *found) {
    const bool has_search = start(search, position, found);
    const int score = has_search ? search_to_end(search, search->frames, -1, 1) : 1;
    if (search->is_stopped) return false;
    if (has_search) found->move = search->best;
    found->score = score;
    return true;
}
