#include "common/rules/review.h"

#include "common/rules/ultimate.h"
#include "common/rules/words.h"

#define SAY(judged, ...) (snprintf((judged)->reason, sizeof(judged)->reason, __VA_ARGS__) > 0)

static Question with_mark(const Question *question, int cell, Mark mark) {
    Question after = *question;
    after.board.cells[after.board.last_cell = cell] = (uint8_t)mark;
    return after;
}

// Where that side would win at once, if it were to move.
static Bits winning_cells(const Question *question, Mark mark) {
    Bits cells = {0};
    BITS_FOREACH (cell, question_legal_cells(question)) {
        const Question after = with_mark(question, cell, mark);
        if (question_result(&after) == value_win_for(mark)) bits_flip(&cells, cell);
    }
    return cells;
}

// Whether one more mark, on a line through that cell, would threaten to win in two places.
static bool is_open_line(const Question *question, int through, Mark mark) {
    const int n = question->board.rules.n;
    BITS_FOREACH (cell, question_legal_cells(question)) {
        const int down = abs(cell / n - through / n);
        const int across = abs(cell % n - through % n);
        if ((down && across && down != across) || down + across >= 2 * question->board.rules.k)
            continue;
        const Question next = with_mark(question, cell, mark);
        if (bits_several(winning_cells(&next, mark))) return true;
    }
    return false;
}

static bool explain_lines(Judgement *judged, const Question *before, const Question *after,
                          Mark mover) {
    static const char *const counts[MAX_SIZE] = {"",     "one", "two",   "three", "four",
                                                 "five", "six", "seven", "eight"};
    const Rules rules = before->board.rules;
    const Mark other = mark_opponent(mover);
    const Bits wins = winning_cells(after, other);
    if (bits_any(wins))
        return SAY(judged, "This leaves %s's %s in a row open, at %s.", mark_words[other],
                   counts[rules.k - 1], cell_text(bits_first(wins), rules).text);
    const Question best = question_after(before, judged->best);
    const Question replied =
        judged->reply == NO_CELL ? *after : question_after(after, judged->reply);
    const Bits threats = winning_cells(&replied, other);
    if (bits_several(threats))
        return SAY(judged, "This lets %s play %s, and threaten to win in two places at once.",
                   mark_words[other], cell_text(judged->reply, rules).text);
    if (rules.k > MIN_K && judged->reply != NO_CELL && !bits_any(threats) &&
        is_open_line(&replied, judged->reply, other))
        return SAY(judged, "This lets %s make an open %s at %s%s.", mark_words[other],
                   counts[rules.k - 2], cell_text(judged->reply, rules).text,
                   chance_for(mover, judged->after) == 0 ? ", and force a win" : "");
    return bits_several(winning_cells(&best, mover)) &&
           SAY(judged, "At %s, %s would have threatened to win in two places at once.",
               cell_text(judged->best, rules).text, mark_words[mover]);
}

static bool wins_small_board(const Question *question, int cell) {
    const Question after = question_after(question, cell);
    return ultimate_small_boards(&after.board).letters[small_board_of(cell)] ==
           mark_words[after.board.cells[cell]][0];
}

static bool explain_small_boards(Judgement *judged, const Question *before, const Question *after,
                                 Mark mover) {
    const char *other = mark_words[mark_opponent(mover)];
    const int target = ultimate_target(&after->board);
    const bool is_freed = target == ANY_BOARD;
    if (bits_any(winning_cells(after, mark_opponent(mover))))
        return SAY(judged,
                   is_freed ? "This lets %s play anywhere, and so %s wins."
                            : "This sends %s to a board where %s wins.",
                   other, other);
    if (judged->reply != NO_CELL && wins_small_board(after, judged->reply))
        return SAY(judged, "This lets %s win the %s board.", other,
                   small_board_name(small_board_of(judged->reply)));
    if (wins_small_board(before, judged->best) && !wins_small_board(before, after->board.last_cell))
        return SAY(judged, "%s could have won the %s board, at %s.", mark_words[mover],
                   small_board_name(small_board_of(judged->best)),
                   cell_text(judged->best, before->board.rules).text);
    if (is_freed)
        return SAY(judged, "This sends %s to a closed board, so %s may play anywhere.", other,
                   other);
    return judged->reply != NO_CELL && judged->after % 100 != 0 &&
           SAY(judged, "This sends %s to the %s board, where %s is strong.", other,
               small_board_name(target), cell_text(judged->reply, before->board.rules).text);
}

bool reason_for(Judgement *judged, const Question *before, int played) {
    const Mark mover = question_mover(before);
    const char *other = mark_words[mark_opponent(mover)];
    const Question after = question_after(before, played);
    const Bits wins = winning_cells(before, mover);
    if (bits_any(wins) && !bits_has(wins, played))
        return SAY(judged, "%s could have won at %s.", mark_words[mover],
                   cell_text(bits_first(wins), before->board.rules).text);
    if (judged->verdict <= VERDICT_GOOD || question_result(&after) != VALUE_UNKNOWN) return false;
    if ((variant_of(before->board.rules)->block_size ? explain_small_boards : explain_lines)(
            judged, before, &after, mover))
        return true;
    if (chance_for(mover, judged->before) == 100)
        return SAY(judged, "%s could have forced a win, starting at %s.", mark_words[mover],
                   cell_text(judged->best, before->board.rules).text);
    return judged->reply != NO_CELL &&
           SAY(judged,
               chance_for(mover, judged->after) == 0 ? "Now %s can force a win, starting at %s."
                                                     : "This gives %s a strong move at %s.",
               other, cell_text(judged->reply, before->board.rules).text);
}
