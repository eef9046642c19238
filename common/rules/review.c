#include "common/rules/review.h"

#include "common/rules/phrases.h"
#include "common/rules/words.h"

const char *const verdict_words[] = {"best", "good", "inaccuracy", "mistake", "blunder", NULL};

enum { COST_OF_VERDICT = 10, MOST_DRAWN = 2 };

bool review_read_moves(Review *review, const char *text, Problem *problem) {
    return moves_read(text, review->rules, &review->moves, &review->result, problem) &&
           (review->moves.count > 0 || FAIL(problem, "Give the moves, as in \"1,1 0,0\"."));
}

Question review_position(const Review *review, int ply) {
    Question question = {.board.rules = review->rules,
                         .board.last_cell = ply > 0 ? review->moves.cells[ply - 1] : NO_CELL};
    for (int each = 0; each < ply; each++)
        question.board.cells[review->moves.cells[each]] = (uint8_t)mover_at(each);
    return question;
}

int review_cost(const Review *review, int ply) {
    const Judgement *judged = &review->judged[ply];
    return chance_for(mover_at(ply), judged->before) - chance_for(mover_at(ply), judged->after);
}

// Each move scores 100, less ten times its cost. One in a lost position can cost nothing, so it
// does not count.
int review_accuracy(const Review *review, Mark mark) {
    int sum = 0;
    int count = 0;
    for (int ply = review->first; ply < review->moves.count; ply++) {
        if (mover_at(ply) != mark || chance_for(mark, review->judged[ply].before) == 0) continue;
        sum += (int)larger(100 - 10 * review_cost(review, ply), 0);
        count++;
    }
    return count > 0 ? sum / count : 100;
}

static int costliest(const Review *review, Mark mark, Bits skipped) {
    int worst = -1;
    for (int ply = review->first; ply < review->moves.count; ply++)
        if (mover_at(ply) == mark && !bits_has(skipped, ply) &&
            review_cost(review, ply) > (worst < 0 ? 0 : review_cost(review, worst)))
            worst = ply;
    return worst;
}

int review_worst(const Review *review, Mark mark, Bits skipped) {
    const int ply = costliest(review, mark, skipped);
    return ply >= 0 && review->judged[ply].verdict > VERDICT_GOOD ? ply : -1;
}

// A round is not lost for nothing, so its loser's costliest move is always blamed.
void review_conclude(Review *review) {
    const Mark loser = review->result == STATUS_X_WIN   ? MARK_O
                       : review->result == STATUS_O_WIN ? MARK_X
                                                        : MARK_NONE;
    const int losing_ply = costliest(review, loser, (Bits){0});
    for (int ply = review->first; ply < review->moves.count; ply++) {
        Judgement *judged = &review->judged[ply];
        const int64_t steps = larger(review_cost(review, ply) / COST_OF_VERDICT, ply == losing_ply);
        const Question before = review_position(review, ply);
        judged->verdict = judged->best == review->moves.cells[ply]
                              ? VERDICT_BEST
                              : (Verdict)smaller(VERDICT_GOOD + steps, VERDICT_BLUNDER);
        if (!reason_for(judged, &before, review->moves.cells[ply])) judged->reason[0] = '\0';
    }
}

static void add_chance(Buffer *out, const Judgement *judged, int chance) {
    buffer_printf(out, "%s%d%%", judged->is_proven || chance % 100 == 0 ? "" : "about ", chance);
}

void review_describe_move(Buffer *out, const Review *review, int ply, bool hides_best) {
    static const char *const phrases[] = {"the best move", "good", "an inaccuracy", "a mistake",
                                          "a blunder"};
    const Judgement *judged = &review->judged[ply];
    const Mark mark = mover_at(ply);
    const CellText best = cell_text(judged->best, review->rules);
    const bool is_blamed = judged->verdict > VERDICT_GOOD;
    buffer_printf(out, "%d. %s at %s was %s: %s's chance %s ", ply + 1, mark_words[mark],
                  cell_text(review->moves.cells[ply], review->rules).text, phrases[judged->verdict],
                  mark_words[mark], is_blamed ? "fell from" : "is");
    if (is_blamed) add_chance(out, judged, chance_for(mark, judged->before));
    if (is_blamed) buffer_add_text(out, " to ");
    add_chance(out, judged, chance_for(mark, judged->after));
    buffer_add_text(out, judged->is_proven     ? " (proven)."
                         : judged->after % 100 ? " (an estimate)."
                                               : " (the result is proven).");
    const char *secret = hides_best ? strstr(judged->reason, best.text) : NULL;
    if (secret)
        buffer_printf(out, " %.*sanother cell%s", (int)(secret - judged->reason), judged->reason,
                      secret + strlen(best.text));
    else if (judged->reason[0])
        buffer_printf(out, " %s", judged->reason);
    if (is_blamed && !hides_best) buffer_printf(out, " Better: %s.", best.text);
}

void review_describe(Buffer *out, const Review *review) {
    Bits drawn = {0};
    for (int i = 0, worst = 0; i < SEATS * MOST_DRAWN; i++)
        if ((worst = review_worst(review, mover_at(i), drawn)) >= 0) bits_flip(&drawn, worst);
    BITS_FOREACH (ply, drawn) {
        const Question position = review_position(review, ply);
        draw_choice(out, &position.board, review->moves.cells[ply], review->judged[ply].best);
        review_describe_move(out, review, ply, false);
        buffer_add_text(out, "\n\n");
    }
    buffer_printf(out, "%s Accuracy: X %d%%, O %d%%.\n",
                  bits_any(drawn) ? "? is the move that was played, and ! the better one."
                                  : "No move was a mistake.",
                  review_accuracy(review, MARK_X), review_accuracy(review, MARK_O));
}
