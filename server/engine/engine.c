// The engine's entry points: finished boards, the solver, and the two levels that do not search.
#include "server/engine/engine.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/random.h"
#include "server/engine/solver.h"

enum {
    ALWAYS_SOLVED_SIZE = 4,
    LEAST_NODES = 8192, // so that a hurried answer still sees the short forced wins
};

Engine *engine_new(size_t bytes) {
    Engine *engine = malloc(sizeof *engine);
    if (engine && transposition_init(&engine->table, bytes)) return engine;
    free(engine);
    return NULL;
}

void engine_free(Engine *engine) {
    if (engine) transposition_free(&engine->table);
    free(engine);
}

static Value value_if_finished(const Grid *grid) {
    for (int line = 0; line < grid->line_count; line++) {
        if (grid->held[MARK_X][line] == grid->k) return VALUE_X_WIN;
        if (grid->held[MARK_O][line] == grid->k) return VALUE_O_WIN;
    }
    return bits_any(grid->free) ? VALUE_UNKNOWN : VALUE_DRAW;
}

Answer engine_solve(Engine *engine, const Question *question, Budget budget) {
    grid_init(&engine->grid, question);
    const Value value = value_if_finished(&engine->grid);
    if (value != VALUE_UNKNOWN) return (Answer){.value = value, .best = NO_CELL};

    transposition_forget_all(&engine->table);
    memset(engine->refutations, NO_CELL, sizeof engine->refutations);
    engine->budget = budget;
    engine->nodes = 0;
    engine->next_poll = question->n <= ALWAYS_SOLVED_SIZE ? UINT64_MAX : LEAST_NODES;
    engine->is_out_of_budget = false;
    return solver_run(engine, question->seed, question->asked_for_draw);
}

// Takes a win in one. Medium also blocks one, and otherwise leans to promising cells; easy picks
// any.
static int move_without_search(const Grid *grid, Level level, uint64_t seed) {
    const Bits wins = grid_prospects(grid, grid->turn).winning;
    const Bits blocks =
        level == LEVEL_MEDIUM ? grid_prospects(grid, mark_opponent(grid->turn)).winning : (Bits){0};
    Candidates moves;
    grid_score(grid, bits_any(wins) ? wins : bits_any(blocks) ? blocks : grid->free, &moves);
    for (int i = 0; i < moves.count; i++)
        moves.scores[i] =
            random_below(&seed, level == LEVEL_MEDIUM ? moves.scores[i] + 2 : INT32_MAX);
    return moves.count > 0 ? candidates_pick(&moves, 0) : NO_CELL;
}

Answer engine_play(Engine *engine, const Question *question, Budget budget) {
    Answer answer =
        question_needs_search(question) ? engine_solve(engine, question, budget) : (Answer){0};
    if (question->level == LEVEL_BEST) return answer;
    grid_init(&engine->grid, question);
    answer.best = move_without_search(&engine->grid, question->level, question->seed);
    return answer;
}
