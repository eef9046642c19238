// Finds what each move of a round cost.
//
// The problem. A search's score wavers from one depth to the next, and it sees a loss only once
// that is near. So two scores from different searches can differ although nobody has erred.
//
// The guarantee. A move is compared only with the best move in the same position, and both are
// searched to the same depth. A proof replaces an estimate.
//
// The way. The moves are taken from the last to the first, with one table, so that each search
// knows what came later. A glance at every move comes first, in case the budget runs out. Then each
// gets an equal share, and the rest of the work goes to checking those that would be blamed.
#include "common/engine/prove/provers.h"

enum {
    GLANCE_NODES = 200,
    PROOF_SHARE = 8, // of the effort, for one attempt at a proof
    SUSPECT_COST = 7,
    LINE_NODES = 1000,
    LONGEST_LINE = 7,
};

// Positions that take under a second.
static const uint64_t review_nodes[VARIANT_COUNT] = {
    [VARIANT_STANDARD] = 1200000, [VARIANT_ULTIMATE] = 3000000};

typedef struct {
    Engine *engine;
    Review *review;
    Answer proven[MAX_CELLS + 1]; // of the position before each ply, unless its value is unknown
} Judge;

static Answer look(Engine *engine, const Question *question, Reach *reach) {
    const VariantEngine *variant = &variant_engines[question->board.rules.variant];
    const Value result = question_result(question);
    if (result != VALUE_UNKNOWN)
        return (Answer){.value = result, .best = NO_CELL, .chance = chance_of_value(result)};
    engine->counter.stop_at = engine->counter.pause_at = UINT64_MAX;
    return question->board.rules.n <= ALWAYS_SOLVED_SIZE ? variant->run(engine, question, AIM_VALUE)
                                                         : variant->look(engine, question, reach);
}

Moves expected_moves(Engine *engine, Question question, int best) {
    Moves line = {0};
    engine->counter = (NodeCounter){.next_poll = UINT64_MAX};
    while (best != NO_CELL && line.count < LONGEST_LINE) {
        line.cells[line.count++] = (uint8_t)best;
        question = question_after(&question, best);
        best = look(engine, &question, &(Reach){MAX_CELLS, LINE_NODES}).best;
    }
    return line;
}

// Only a prover can show a draw. It goes back from the end for as long as it succeeds.
static void prove_the_end(Judge *self, uint64_t nodes) {
    Engine *engine = self->engine;
    for (int ply = self->review->moves.count;
         ply >= self->review->first && self->review->rules.n > ALWAYS_SOLVED_SIZE; ply--) {
        const Question position = review_position(self->review, ply);
        if (self->proven[ply].value != VALUE_UNKNOWN) continue;
        engine->counter.stop_at = engine->counter.nodes + nodes;
        const Answer answer =
            variant_engines[position.board.rules.variant].run(engine, &position, AIM_VALUE);
        if (answer.value == VALUE_UNKNOWN) return;
        self->proven[ply] = answer;
    }
}

static Answer look_at_ply(Judge *self, int ply, Reach *reach) {
    if (self->proven[ply].value != VALUE_UNKNOWN) return self->proven[ply];
    const Question position = review_position(self->review, ply);
    const Answer answer = look(self->engine, &position, reach);
    if (!self->engine->counter.is_out_of_budget) self->proven[ply] = answer;
    return answer;
}

static void judge_move(Judge *self, int ply, uint64_t nodes) {
    const int played = self->review->moves.cells[ply];
    const Mark mover = mover_at(ply);
    Reach reach = {MAX_CELLS, nodes};
    Answer best = look_at_ply(self, ply, &reach);
    const int best_cell = best.best;
    const bool is_settled = best.value != VALUE_UNKNOWN;
    reach = is_settled ? (Reach){MAX_CELLS, nodes}
                       : (Reach){(int)larger(reach.depth - 1, 1), UINT64_MAX};
    Answer after = self->proven[ply + 1];
    if (after.value == VALUE_UNKNOWN)
        after = best_cell == played || best.value == value_win_for(mark_opponent(mover))
                    ? best
                    : look_at_ply(self, ply + 1, &(Reach){reach.depth, reach.nodes});
    if (!is_settled && best_cell != played) {
        const Question position = review_position(self->review, ply);
        const Question other = question_after(&position, best_cell);
        best = look(self->engine, &other, &reach);
    }
    if (self->engine->counter.is_out_of_budget) return;
    // A move that is proven to win proves the position before it. A proven loss does not.
    const bool is_won = after.value == value_win_for(mover);
    const bool is_as_good =
        best_cell == played || chance_for(mover, after.chance) >= chance_for(mover, best.chance);
    if (is_won && !is_settled)
        self->proven[ply] = (Answer){.value = after.value, .best = played, .chance = after.chance};
    Judgement *judged = &self->review->judged[ply];
    *judged = (Judgement){.before = best.chance,
                          .after = after.chance,
                          .best = best_cell,
                          .reply = after.best,
                          .is_proven = is_won || (is_settled && after.value != VALUE_UNKNOWN)};
    if (is_as_good) judged->before = after.chance;
    if (is_as_good && (!is_settled || best.value == VALUE_DRAW)) judged->best = played;
    if (!is_won && !is_settled && best.value != value_win_for(mover))
        judged->before = (int)larger(smaller(judged->before, 99), 1);
}

static bool is_suspect(const Review *review, int ply) {
    return !review->judged[ply].is_proven && review_cost(review, ply) >= SUSPECT_COST;
}

// Shares the nodes between the moves that are left. A search finishes its last iteration, and so
// uses about OVERRUN times the nodes that it is given.
static void judge_moves(Judge *self, uint64_t nodes, bool is_for_suspects) {
    enum { OVERRUN = 2, FEWEST_SHARES = 4 };
    const Review *review = self->review;
    const NodeCounter *counter = &self->engine->counter;
    const uint64_t end = counter->nodes + nodes;
    int left = 0;
    for (int ply = review->first; ply < review->moves.count; ply++)
        left += is_for_suspects ? is_suspect(review, ply) : !review->judged[ply].is_proven;
    const uint64_t most = nodes / FEWEST_SHARES;
    for (int ply = review->moves.count;
         ply-- > review->first && counter->nodes < end && !counter->is_out_of_budget;)
        if (is_for_suspects ? is_suspect(review, ply) : !review->judged[ply].is_proven)
            judge_move(self, ply,
                       (uint64_t)smaller((int64_t)(end - counter->nodes) / left--, (int64_t)most) /
                           OVERRUN);
}

void judge_round(Engine *engine, Review *review, int effort) {
    const uint64_t nodes = review_nodes[review->rules.variant] * (uint64_t)effort;
    const uint64_t next_poll = engine->counter.next_poll;
    Judge judge = {.engine = engine, .review = review};
    engine->counter.next_poll = UINT64_MAX;
    for (int ply = review->moves.count; ply-- > review->first;)
        judge_move(&judge, ply, GLANCE_NODES);
    engine->counter.next_poll = next_poll;
    prove_the_end(&judge,
                  nodes / PROOF_SHARE / (variant_of(review->rules)->is_k_in_a_row ? 32 : 1));
    judge_moves(&judge, nodes / 2, false);
    judge_moves(&judge, nodes / 2, true);
    review_conclude(review);
    for (int ply = review->first; ply < review->moves.count; ply++)
        if (review->judged[ply].verdict > VERDICT_GOOD)
            review->judged[ply].pv =
                expected_moves(engine, review_position(review, ply), review->judged[ply].best);
}
