#include "common/engine/play/levels.h"

#include "common/engine/play/candidates.h"
#include "common/util/random.h"

// Each chance is in percent of its moves, and includes those before it.
typedef struct {
    int misses_four;  // overlooks all of the opponent's threats
    int misses_three; // overlooks all but a four
    int glances;      // takes a move that looks good, with no search
    int whim;         // the most that chance adds to a move's promise, in PROMISE_ONE
    uint64_t nodes;   // of a search
} Habits;

// Set so that each level scores 60 to 85% against the one below: see ttt-engine-bench. A round on a
// small board has few moves in which to go wrong, so there each is more likely to.
enum { LARGEST_SMALL_BOARD = 6 };
static const Habits small_board_habits[LEVEL_COUNT] = {
    [LEVEL_EASY] = {92, 100, 100, 11, 0}, [LEVEL_2] = {61, 95, 100, 8, 0},
    [LEVEL_3] = {29, 79, 100, 7, 0},      [LEVEL_MEDIUM] = {0, 62, 100, 6, 0},
    [LEVEL_5] = {0, 40, 100, 5, 0},       [LEVEL_6] = {0, 25, 72, 4, 200},
    [LEVEL_7] = {0, 14, 42, 3, 1000},
};
static const Habits large_board_habits[LEVEL_COUNT] = {
    [LEVEL_EASY] = {70, 100, 100, 12, 0}, [LEVEL_2] = {30, 75, 100, 8, 0},
    [LEVEL_3] = {8, 48, 100, 6, 0},       [LEVEL_MEDIUM] = {0, 26, 100, 5, 0},
    [LEVEL_5] = {0, 11, 70, 4, 50},       [LEVEL_6] = {0, 4, 35, 3, 300},
    [LEVEL_7] = {0, 1, 12, 3, 3000},
};

static int most_appealing(const Searcher *searcher, const Position *position, Bits cells,
                          bool minds_opponent, int whim, uint64_t *random_state) {
    Position seen = *position;
    Candidates moves = {0};
    int cell = 0;
    BITS_FOREACH (cell, cells) {
        if (!minds_opponent) seen.classes[!seen.side][cell] = 0;
        moves.cells[moves.count] = (uint8_t)cell;
        moves.scores[moves.count++] = evaluate_move(&searcher->evaluator, &seen, cell) +
                                      random_below(random_state, whim * PROMISE_ONE);
    }
    return candidates_pick(&moves, 0);
}

static int searched_move(Searcher *searcher, SearchRoot *root, uint64_t nodes) {
    meter_allow(searcher->meter, UINT32_MAX);
    search_deepen(searcher, root);
    meter_allow(searcher->meter, nodes);
    while (search_can_deepen(root) && !search_is_decided(root) &&
           !meter_is_interrupted(searcher->meter))
        search_deepen(searcher, root);
    return root->best;
}

int levels_choose_move(Searcher *searcher, const Question *question) {
    const Habits *habits =
        question->level +
        (question->rules.n <= LARGEST_SMALL_BOARD ? small_board_habits : large_board_habits);
    uint64_t random_state = question->seed;
    const int luck = random_below(&random_state, 100);
    SearchRoot root;
    search_start(searcher, &root, question->cells, question->seed);
    if (luck >= habits->glances && searched_move(searcher, &root, habits->nodes) != NO_CELL)
        return root.best;

    const Position *position = &root.position;
    const Bits wins = position->threats[position->side][THREAT_WIN];
    const Bits blocks = position->threats[!position->side][THREAT_WIN];
    Bits cells = {0};
    for (int cell = 0; cell < rules_cell_count(question->rules); cell++)
        if (question->cells[cell] == MARK_NONE) bits_flip(&cells, cell);
    if (bits_any(blocks) && luck >= habits->misses_four) cells = blocks;
    return most_appealing(searcher, position, bits_any(wins) ? wins : cells,
                          luck >= habits->misses_three, habits->whim, &random_state);
}
