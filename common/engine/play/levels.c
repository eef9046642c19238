// The computer below its best. It errs as people do: now and then it is too absorbed in its own
// line to see the opponent's, or it moves at a glance, and otherwise it looks only so far ahead.

#include "common/engine/prove/provers.h"

// How a level errs. The first three are cumulative percentages of its moves.
typedef struct {
    int misses_four;  // overlooks all of the opponent's threats
    int misses_three; // overlooks all but a four
    int glances;      // takes a move that looks good, with no search
    int noise;        // the most random noise added to a move's promise, in units of PROMISE_ONE
    uint64_t nodes;   // how many positions it may search
} Mistakes;

// These are tuned so that each level scores 60 to 85% against the one below: see ttt-engine-bench.
// A round on a small board has few moves in which to go wrong, so mistakes are made likelier there.
enum { LARGEST_SMALL_BOARD = 6 };
static const Mistakes small_board_mistakes[LEVEL_COUNT] = {
    [LEVEL_EASY] = {92, 100, 100, 11, 0}, [LEVEL_2] = {61, 95, 100, 8, 0},
    [LEVEL_3] = {29, 79, 100, 7, 0},      [LEVEL_MEDIUM] = {0, 62, 100, 6, 0},
    [LEVEL_5] = {0, 40, 100, 5, 0},       [LEVEL_6] = {0, 25, 72, 4, 200},
    [LEVEL_7] = {0, 14, 42, 3, 1000},
};
static const Mistakes large_board_mistakes[LEVEL_COUNT] = {
    [LEVEL_EASY] = {70, 100, 100, 12, 0}, [LEVEL_2] = {30, 75, 100, 8, 0},
    [LEVEL_3] = {8, 48, 100, 6, 0},       [LEVEL_MEDIUM] = {0, 26, 100, 5, 0},
    [LEVEL_5] = {0, 11, 70, 4, 50},       [LEVEL_6] = {0, 4, 35, 3, 300},
    [LEVEL_7] = {0, 1, 12, 3, 3000},
};

static int most_appealing(const Searcher *searcher, const Position *position, Bits cells,
                          bool minds_opponent, int noise, uint64_t *random_state) {
    Position seen = *position;
    Candidates moves = {0};
    BITS_FOREACH (cell, cells) {
        if (!minds_opponent) seen.classes[!seen.side][cell] = 0;
        moves.cells[moves.count] = (uint8_t)cell;
        moves.scores[moves.count++] = evaluate_move(&searcher->evaluator, &seen, cell) +
                                      random_below(random_state, noise * PROMISE_ONE);
    }
    return candidates_pick(&moves, 0);
}

static int searched_move(Searcher *searcher, SearchRoot *root, uint64_t nodes) {
    counter_allow(searcher->counter, UINT32_MAX);
    search_deepen(searcher, root);
    counter_allow(searcher->counter, nodes);
    while (search_can_deepen(root) && !search_is_decided(root) &&
           !counter_is_interrupted(searcher->counter))
        search_deepen(searcher, root);
    return root->best;
}

int levels_choose_move(Engine *engine, const Question *question) {
    Searcher *searcher = &engine->searcher;
    const Mistakes *mistakes = question->board.rules.n <= LARGEST_SMALL_BOARD
                                   ? &small_board_mistakes[question->level]
                                   : &large_board_mistakes[question->level];
    uint64_t random_state = question->seed;
    const int luck = random_below(&random_state, 100);
    SearchRoot root;
    search_start(searcher, &root, question->board.cells, question->seed);
    if (luck >= mistakes->glances && searched_move(searcher, &root, mistakes->nodes) != NO_CELL)
        return root.best;

    const Position *position = &root.position;
    const Bits wins = position->threats[position->side][THREAT_WIN];
    const Bits blocks = position->threats[!position->side][THREAT_WIN];
    Bits cells = {0};
    for (int cell = 0; cell < board_cell_count(&question->board); cell++)
        if (question->board.cells[cell] == MARK_NONE) bits_flip(&cells, cell);
    if (bits_any(blocks) && luck >= mistakes->misses_four) cells = blocks;
    return most_appealing(searcher, position, bits_any(wins) ? wins : cells,
                          luck >= mistakes->misses_three, mistakes->noise, &random_state);
}
