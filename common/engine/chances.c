// Turns a search's score into a chance. A lead counts for less where draws are easy to hold, so
// each kind of board has its own scale. `ttt-review-bench chances` fits them to the results of
// self-play.
#include <math.h>

#include "common/engine/variants.h"

// The score at which the odds are e to 1.
static double scale_of(Rules rules) {
    static const double of_variant[VARIANT_COUNT] = {[VARIANT_ULTIMATE] = 290};
    static const double by_room[] = {4000, 2300, 2300, 1200, 850}; // by how much n exceeds k
    if (of_variant[rules.variant] > 0) return of_variant[rules.variant];
    return by_room[smaller(rules.n - rules.k, COUNT_OF(by_room) - 1)];
}

int chance_of(const Question *question, Value value, int score) {
    if (value != VALUE_UNKNOWN) return chance_of_value(value);
    const long chance = lround(100 / (1 + exp(-score / scale_of(question->board.rules))));
    return chance_for(question_mover(question), (int)larger(smaller(chance, 99), 1));
}
