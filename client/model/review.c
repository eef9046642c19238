#include "client/model/review.h"

#include "common/rules/phrases.h"

enum { QUICK_SIZE = 4, MOST_UNPROVEN_IN_A_ROW = 4 };

static Mark mover_at(int ply) {
    return ply % 2 == 0 ? MARK_X : MARK_O;
}

void review_set_round(Review *review, Rules rules, const Moves *moves) {
    if (rules_equal(review->rules, rules) && review->moves.count == moves->count &&
        memcmp(review->moves.cells, moves->cells, moves->count) == 0)
        return;
    *review = (Review){.rules = rules,
                       .moves = *moves,
                       .is_waiting = review->is_waiting,
                       .is_stale = review->is_waiting};
}

// Finds the last ply not yet searched, as late positions are quickest to prove. -1 if none is left.
static int next_unknown(const Review *review) {
    int ply = review->moves.count;
    while (ply >= 0 && review->findings[ply].is_known)
        ply--;
    return ply;
}

void review_ask(Review *review, int shown_ply, Buffer *out) {
    const int unknown = next_unknown(review);
    // Analysing a large empty board takes long and tells little, so it is done last.
    const bool wants_cells = !review_cells(review, shown_ply) &&
                             (shown_ply > 0 || review->rules.n <= QUICK_SIZE || unknown < 0);
    if (review->is_waiting || review->rules.n == 0 || (!wants_cells && unknown < 0)) return;
    review->is_waiting = true;
    review->asked_ply = wants_cells ? shown_ply : unknown;
    if (wants_cells) review->cells_ply = 0;
    char marks[MAX_CELLS];
    memset(marks, 'B', sizeof marks);
    for (int ply = 0; ply < review->asked_ply; ply++)
        marks[review->moves.cells[ply]] = mark_words[mover_at(ply)][0];
    buffer_printf(out, "%s %.*s", wants_cells ? "ANALYSE" : "SOLVE",
                  rules_cell_count(review->rules), marks);
    field_rules_options(out, review->rules,
                        review->asked_ply > 0 ? review->moves.cells[review->asked_ply - 1]
                                              : NO_CELL);
    buffer_add_char(out, '\n');
}

// A proof is kept even if a later search misses it. A move that wins proves the ply before it.
static void record(Review *review, int ply, Finding finding) {
    Finding *kept = &review->findings[ply];
    if (finding.outcome.value == VALUE_UNKNOWN) finding.best = NO_CELL;
    if (kept->outcome.value == VALUE_UNKNOWN || finding.outcome.value != VALUE_UNKNOWN)
        *kept = finding;
    if (ply > 0 && finding.outcome.value == value_win_for(mover_at(ply - 1)) &&
        review->findings[ply - 1].outcome.value == VALUE_UNKNOWN)
        review->findings[ply - 1] = (Finding){
            true, {finding.outcome.value, finding.outcome.plies + 1}, review->moves.cells[ply - 1]};
}

// In Ultimate only the late game can be proven. Once a few positions in a row are not, each earlier
// one would take its full time for nothing. A standard board is searched in full, because an early
// position may have a provable win although later ones do not.
static void skip_what_is_out_of_reach(Review *review) {
    const int unknown = next_unknown(review);
    if (rules_are_standard(review->rules) || unknown + MOST_UNPROVEN_IN_A_ROW > review->moves.count)
        return;
    for (int ply = unknown + 1; ply <= unknown + MOST_UNPROVEN_IN_A_ROW; ply++)
        if (review->findings[ply].outcome.value != VALUE_UNKNOWN) return;
    for (int ply = 0; ply <= unknown; ply++)
        if (!review->findings[ply].is_known)
            review->findings[ply] = (Finding){.is_known = true, .best = NO_CELL};
}

void review_receive(Review *review, char *line) {
    Message message;
    if (!review->is_waiting || !message_read(line, &message) || message.kind == MESSAGE_COMMENT)
        return;
    if (message.kind == MESSAGE_EVENT) {
        const int cell = read_cell_field(&message, "at", review->rules.n);
        if (cell != NO_CELL) review->cells[cell] = message_outcome(&message);
        return;
    }
    if (!review->is_stale) {
        record(review, review->asked_ply,
               (Finding){true, message_outcome(&message),
                         read_cell_field(&message, "best", review->rules.n)});
        if (strcmp(message.word, "SOLVE") != 0) review->cells_ply = review->asked_ply + 1;
        skip_what_is_out_of_reach(review);
    }
    review->is_waiting = review->is_stale = false;
}

const Outcome *review_cells(const Review *review, int ply) {
    return review->cells_ply == ply + 1 ? review->cells : NULL;
}

// Returns the value that shows the move to be a mistake, or VALUE_UNKNOWN if it is none.
static Value value_after_mistake(const Review *review, int ply) {
    if (ply >= review->moves.count || !review->findings[ply].is_known) return VALUE_UNKNOWN;
    Value before = VALUE_DRAW; // so the first proof counts if it is a win for either side
    for (int each = 0; each <= ply; each++)
        if (review->findings[each].outcome.value != VALUE_UNKNOWN)
            before = review->findings[each].outcome.value;
    Value after = review->findings[ply + 1].outcome.value;
    if (after == VALUE_UNKNOWN && ply + 2 <= review->moves.count)
        after = review->findings[ply + 2].outcome.value;
    const bool is_worse = after == value_win_for(mover_at(ply + 1)) ||
                          (after == VALUE_DRAW && before == value_win_for(mover_at(ply)));
    return is_worse && after != before ? after : VALUE_UNKNOWN;
}

bool review_is_mistake(const Review *review, int ply) {
    return value_after_mistake(review, ply) != VALUE_UNKNOWN;
}

int review_next_mistake(const Review *review, int ply) {
    for (int step = 1; step <= review->moves.count + 1; step++)
        if (review_is_mistake(review, (ply + step) % (review->moves.count + 1)))
            return (ply + step) % (review->moves.count + 1);
    return -1;
}

static const char *value_word(Value value, Mark mover) {
    if (value_is_win(value)) return value == value_win_for(mover) ? "win" : "loss";
    return value == VALUE_DRAW ? "draw" : "unproven";
}

void review_describe_mistake(const Review *review, int ply, const char *arrow, Buffer *out) {
    const Finding *before = &review->findings[ply];
    const int played = review->moves.cells[ply];
    const int n = review->rules.n;
    buffer_printf(out, "%d. %s %d,%d: %s %s %s.", ply + 1, mark_words[mover_at(ply)], played / n,
                  played % n, value_word(before->outcome.value, mover_at(ply)), arrow,
                  value_word(value_after_mistake(review, ply), mover_at(ply)));
    if (before->best != NO_CELL && before->best != played)
        buffer_printf(out, " Better: %d,%d.", before->best / n, before->best % n);
}

void review_describe_position(const Review *review, int ply, Buffer *out) {
    const Finding *finding = &review->findings[ply];
    if (finding->outcome.value == VALUE_UNKNOWN)
        buffer_add_text(out, finding->is_known ? "Nothing is proven here." : "Searching...");
    if (!finding->is_known || finding->best == NO_CELL) return;
    buffer_printf(out, "Best for %s: %d,%d, ", mark_words[mover_at(ply)],
                  finding->best / review->rules.n, finding->best % review->rules.n);
    phrase_outcome(out, finding->outcome, mover_at(ply));
    buffer_add_char(out, '.');
}

void review_describe_progress(const Review *review, Buffer *out) {
    int left = 0;
    int unproven = 0;
    for (int ply = 0; ply <= review->moves.count; ply++) {
        if (!review->findings[ply].is_known) left++;
        if (review->findings[ply].outcome.value == VALUE_UNKNOWN) unproven++;
    }
    if (left == 0 && review_next_mistake(review, 0) < 0)
        buffer_add_text(out, unproven ? "No proven mistake. " : "No move changed the value.");
    if (left > 0 || unproven > 0)
        buffer_printf(out, "Positions %s: %d.", left ? "left to check" : "unproven",
                      left ? left : unproven);
}
