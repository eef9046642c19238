// The engine's entry points. Each starts afresh, so that no answer depends on an earlier question.
#include "common/engine/engine.h"

#include "common/engine/prove/provers.h"
#include "common/engine/ultimate/player.h"

enum {
    LEAST_NODES = 8192, // searched whatever the budget, so that short forced wins are seen
    FIRST_CELL_NODES = 1024,
    MAX_SEARCH_BYTES = 64 << 20,
    MAX_ULTIMATE_BYTES = 8 << 20,
};

Engine *engine_new(size_t bytes) {
    Engine *engine = calloc(1, sizeof *engine);
    if (engine && transposition_init(&engine->table, bytes) &&
        searcher_init(&engine->searcher, (size_t)smaller((int64_t)bytes / 2, MAX_SEARCH_BYTES),
                      &engine->counter) &&
        (engine->ultimate = ultimate_search_new(
             (size_t)smaller((int64_t)bytes / 4, MAX_ULTIMATE_BYTES), &engine->counter)))
        return engine;
    engine_free(engine);
    return NULL;
}

void engine_free(Engine *engine) {
    if (!engine) return;
    free(engine->table.entries);
    free(engine->searcher.entries);
    free(engine->ultimate);
    free(engine);
}

void engine_use_threads(Engine *engine, int count, RunTogether *run_together) {
    engine->thread_count = count;
    engine->run_together = run_together;
}

ProofProgress engine_proof_progress(const Engine *engine) {
    return engine->headway;
}

UltimateSearch *engine_ultimate(Engine *engine) {
    return engine->ultimate;
}

static Answer standard_look(Engine *engine, const Question *question, Reach *reach) {
    const uint64_t start = engine->counter.nodes;
    const Mark mover = question_mover(question);
    SearchRoot root;
    Answer answer = {0};
    search_start(&engine->searcher, &root, question->board.cells, 0);
    do
        search_deepen(&engine->searcher, &root);
    while (root.depth < reach->depth && engine->counter.nodes - start < reach->nodes &&
           search_can_deepen(&root) && !search_is_decided(&root) &&
           !counter_has_stopped(&engine->counter));
    if (search_is_decided(&root))
        answer.value = value_win_for(root.score > 0 ? mover : mark_opponent(mover));
    if (root.best == NO_CELL) answer.value = VALUE_DRAW; // no move can make a difference
    answer.best = root.best == NO_CELL ? bits_first(question_legal_cells(question)) : root.best;
    answer.chance = chance_of(question, answer.value, root.score);
    reach->depth = root.depth;
    return answer;
}

static void forget_standard(Engine *engine, Rules rules) {
    engine->table.generation++;
    searcher_reset(&engine->searcher, rules.n, rules.k);
    memset(engine->refutations, NO_CELL, sizeof engine->refutations);
}

const VariantEngine variant_engines[VARIANT_COUNT] = {
    [VARIANT_STANDARD] = {forget_standard, solver_run, standard_look, levels_choose_move,
                          opening_make},
    [VARIANT_ULTIMATE] = {ultimate_forget, ultimate_run, ultimate_look, ultimate_weaker_move,
                          ultimate_make_opening},
};

static void start_afresh(Engine *engine, const Question *question, Budget budget) {
    variant_engines[question->board.rules.variant].forget(engine, question->board.rules);
    engine->headway = (ProofProgress){0};
    engine->counter = (NodeCounter){
        .budget = budget,
        .next_poll = question->board.rules.n <= ALWAYS_SOLVED_SIZE ? UINT64_MAX : LEAST_NODES,
        .stop_at = UINT64_MAX,
    };
}

static Answer run(Engine *engine, const Question *question, Aim aim) {
    return variant_engines[question->board.rules.variant].run(engine, question, aim);
}

Answer engine_find_value(Engine *engine, const Question *question, Budget budget) {
    start_afresh(engine, question, budget);
    return run(engine, question, AIM_VALUE);
}

Answer engine_solve(Engine *engine, const Question *question, Budget budget) {
    Answer answer = engine_find_value(engine, question, budget);
    answer.pv = expected_moves(engine, *question, answer.best);
    return answer;
}

void engine_review(Engine *engine, Review *review, int effort, Budget budget) {
    start_afresh(engine, &(Question){.board.rules = review->rules}, budget);
    judge_round(engine, review, effort);
}

bool engine_prove(Engine *engine, const Question *question, Budget budget, size_t most_bytes,
                  FILE *file, Answer *answer) {
    DefenceLog log = {.most_bytes = most_bytes};
    engine->log = &log;
    *answer = engine_find_value(engine, question, budget);
    const bool is_written = answer->value != VALUE_UNKNOWN && !log.is_full &&
                            proof_write(engine, question, answer, file) && !log.is_full;
    engine->log = NULL;
    defence_log_free(&log);
    return is_written;
}

Answer engine_play(Engine *engine, const Question *question, Budget budget) {
    const bool is_offered_draw = question->asked_for_draw != MARK_NONE;
    Answer answer = {0};
    start_afresh(engine, question, budget);
    if (question->level == LEVEL_BEST || is_offered_draw)
        answer = run(engine, question, is_offered_draw ? AIM_VALUE : AIM_MOVE);
    if (question->level == LEVEL_BEST) return answer;
    engine->counter = (NodeCounter){.next_poll = UINT64_MAX, .stop_at = UINT64_MAX};
    answer.best = variant_engines[question->board.rules.variant].weaker_move(engine, question);
    return answer;
}

// Makes one pass over the cells whose value is still unknown. Returns false if none is left.
static bool analyse_cells(Engine *engine, const Question *question, uint64_t nodes_each,
                          Analysis *analysis) {
    bool has_unknown = false;
    BITS_FOREACH (cell, question_legal_cells(question)) {
        Outcome *outcome = &analysis->cells[cell];
        if (outcome->value != VALUE_UNKNOWN) continue;
        const Question after = question_after(question, cell);
        if (question->board.rules.n > ALWAYS_SOLVED_SIZE)
            engine->counter.stop_at = engine->counter.nodes + nodes_each;
        const Answer answer = run(engine, &after, AIM_VALUE);
        // A search that was cut short knows less than the pass before it.
        if (answer.value != VALUE_UNKNOWN || !engine->counter.is_out_of_budget ||
            outcome->chance == 0)
            *outcome = (Outcome){answer.value, value_is_win(answer.value) ? answer.plies + 1 : 0,
                                 answer.chance};
        has_unknown |= answer.value == VALUE_UNKNOWN;
    }
    return has_unknown;
}

// A quick win is best, then a draw, then what is unknown, then a slow loss.
static int preference(Outcome outcome, Mark mover) {
    if (!value_is_win(outcome.value)) return outcome.value == VALUE_DRAW;
    return (outcome.value == value_win_for(mover) ? 1 : -1) * (2 * MAX_CELLS - outcome.plies);
}

// The cells may settle what the search of the position itself could not, and the other way round.
static void reconcile_analysis(const Question *question, Mark mover, Analysis *analysis) {
    Answer *answer = &analysis->answer;
    Outcome *cells = analysis->cells;
    bool has_unknown = false;
    const Bits legal = question_legal_cells(question);
    BITS_FOREACH (cell, legal) {
        const bool is_lost = answer->value == value_win_for(mark_opponent(mover));
        if (cells[cell].value == VALUE_UNKNOWN && (is_lost || cell == answer->best))
            cells[cell] = answer_outcome(answer);
        has_unknown |= cells[cell].value == VALUE_UNKNOWN;
    }
    BITS_FOREACH (cell, legal)
        if (preference(cells[cell], mover) > preference(cells[answer->best], mover))
            answer->best = cell;
    if (has_unknown && cells[answer->best].value != value_win_for(mover)) return;
    answer->value = cells[answer->best].value;
    answer->plies = cells[answer->best].plies;
    answer->chance = cells[answer->best].chance;
}

// Each pass gives four times as many positions to every cell, and the tables carry the work over.
void engine_analyse(Engine *engine, const Question *question, Budget budget, Analysis *analysis) {
    const Mark mover = question_mover(question);
    NodeCounter *counter = &engine->counter;
    *analysis = (Analysis){0};
    start_afresh(engine, question, budget);
    for (uint64_t nodes = FIRST_CELL_NODES; !counter->is_out_of_budget; nodes *= 4) {
        if (question->board.rules.n > ALWAYS_SOLVED_SIZE)
            counter->stop_at = counter->nodes + 16 * nodes;
        if (analysis->answer.value == VALUE_UNKNOWN) {
            const Answer answer = run(engine, question, AIM_VALUE);
            if (nodes == FIRST_CELL_NODES || answer.value != VALUE_UNKNOWN ||
                !counter->is_out_of_budget)
                analysis->answer = answer;
        }
        if (analysis->answer.best == NO_CELL) return;
        if (!analyse_cells(engine, question, nodes, analysis)) break;
    }
    reconcile_analysis(question, mover, analysis);
    analysis->answer.nodes = counter->nodes;
    analysis->answer.pv = expected_moves(engine, *question, analysis->answer.best);
}

Moves engine_make_opening(Engine *engine, const Question *question, int count) {
    start_afresh(engine, question, (Budget){0});
    engine->counter.next_poll = UINT64_MAX;
    return variant_engines[question->board.rules.variant].make_opening(engine, question, count);
}
