#include "common/wire/fields.h"

#include "common/rules/board_string.h"
#include "common/rules/ultimate.h"

void field_text(Buffer *out, const char *key, const char *text) {
    field_key(out, key);
    if (*text && !strpbrk(text, " \"\\")) {
        buffer_add_text(out, text);
        return;
    }
    buffer_add_char(out, '"');
    while (*text) {
        const size_t plain = strcspn(text, "\"\\");
        buffer_add(out, text, plain);
        text += plain;
        if (*text) buffer_add(out, (const char[]){'\\', *text++}, 2);
    }
    buffer_add_char(out, '"');
}

static_assert(MAX_SIZE <= 10, "a row or a column is written as one digit");

void field_write_cells(Buffer *out, const uint8_t *cells, int count, int n) {
    char *room = count > 0 ? buffer_extend(out, 4 * (size_t)count - 1) : NULL;
    for (int i = 0; room && i < count; i++) {
        if (i > 0) *room++ = ' ';
        *room++ = (char)('0' + cells[i] / n);
        *room++ = ',';
        *room++ = (char)('0' + cells[i] % n);
    }
}

void field_cells(Buffer *out, const char *key, const uint8_t *cells, int count, int n) {
    field_key(out, key);
    if (count != 1) buffer_add_char(out, '"');
    field_write_cells(out, cells, count, n);
    if (count != 1) buffer_add_char(out, '"');
}

// This is kept out of line, so that the ordinary game's replies do not pay for it.
__attribute__((noinline)) static void field_small_boards(Buffer *out, const Board *board,
                                                         bool is_running) {
    uint8_t legal[MAX_CELLS];
    field_word(out, "boards", ultimate_small_boards(board).letters);
    field_cells(out, "legal", legal, is_running ? board_legal_cells(board, legal) : 0,
                board->rules.n);
}

void field_play_state(Buffer *out, const Board *board, PlayState play_state) {
    field_word(out, "status", status_words[play_state.status]);
    // The terminator fits too, because a Buffer always has one spare byte.
    char *marks = field_room(out, "board", (size_t)board_cell_count(board));
    if (marks) board_string_write(board, marks);
    field_mark(out, "turn", play_state.turn);
    if (play_state.line.length > 0) {
        uint8_t cells[MAX_SIZE];
        for (int i = 0; i < play_state.line.length; i++)
            cells[i] = (uint8_t)run_cell(play_state.line, i);
        field_cells(out, "line", cells, play_state.line.length, board->rules.n);
    }
    if (play_state.is_dead) field_word(out, "dead", "yes");
    if (variant_of(board->rules)->block_size)
        field_small_boards(out, board, play_state.turn != MARK_NONE);
}

void field_position_status(Buffer *out, Status status, const PositionStatus *judged) {
    // Every text but DRAW has several words, and so needs quotes.
    field_word(out, "text", status == STATUS_DRAW ? "" : "\"");
    buffer_add_text(out, status_texts[status]);
    if (status != STATUS_DRAW) buffer_add_char(out, '"');
    field_number(out, "x_count", (uint64_t)judged->x_count);
    field_number(out, "o_count", (uint64_t)judged->o_count);
    if (judged->reachability == REACHABLE) {
        field_word(out, "reachable", "yes");
    } else {
        field_word(out, "reachable", "no");
        field_word(out, "why", reachability_words[judged->reachability]);
    }
}

void field_board_status(Buffer *out, const Board *board, const PositionStatus *judged) {
    field_play_state(out, board, judged->play_state);
    field_rules(out, board->rules);
    field_position_status(out, judged->play_state.status, judged);
}

void field_outcome(Buffer *out, Outcome outcome) {
    field_word(out, "value", value_words[outcome.value]);
    if (value_is_win(outcome.value)) field_number(out, "plies", (uint64_t)outcome.plies);
    field_number(out, "chance", (uint64_t)outcome.chance);
}

void field_answer(Buffer *out, const Answer *answer, int n) {
    field_outcome(out, answer_outcome(answer));
    field_cell(out, "best", answer->best, n);
    field_cells(out, "pv", answer->pv.cells, answer->pv.count, n);
}

void field_judgement(Buffer *out, const Review *review, int ply) {
    const Judgement *judged = &review->judged[ply];
    field_number(out, "ply", (uint64_t)ply + 1);
    field_mark(out, "mark", mover_at(ply));
    field_cell(out, "at", review->moves.cells[ply], review->rules.n);
    field_number(out, "before", (uint64_t)judged->before);
    field_number(out, "after", (uint64_t)judged->after);
    field_word(out, "verdict", verdict_words[judged->verdict]);
    field_cell(out, "best", judged->best, review->rules.n);
    if (judged->is_proven) field_word(out, "proven", "yes");
    if (judged->pv.count > 0)
        field_cells(out, "pv", judged->pv.cells, judged->pv.count, review->rules.n);
    if (judged->reason[0]) field_text(out, "text", judged->reason);
}

void field_accuracy(Buffer *out, const Review *review) {
    field_number(out, "count", (uint64_t)(review->moves.count - review->first));
    field_number(out, "x_accuracy", (uint64_t)review_accuracy(review, MARK_X));
    field_number(out, "o_accuracy", (uint64_t)review_accuracy(review, MARK_O));
}

void field_rules_words(Buffer *out, Rules rules) {
    if (rules_have_chosen_size(rules))
        buffer_printf(out, " %d k=%d", rules.n, rules.k);
    else
        buffer_printf(out, " %s", variant_words[rules.variant]);
}

void field_rules_options(Buffer *out, Rules rules, int last_cell) {
    field_number(out, "k", (uint64_t)rules.k);
    if (rules_are_standard(rules)) return;
    field_word(out, "rules", variant_words[rules.variant]);
    if (last_cell != NO_CELL) field_cell(out, "last", last_cell, rules.n);
}

void field_rules(Buffer *out, Rules rules) {
    field_number(out, "n", (uint64_t)rules.n);
    field_rules_options(out, rules, NO_CELL);
}

void field_clock(Buffer *out, TimeControl clock) {
    if (clock.base_s == 0) return;
    field_number(out, "clock", (uint64_t)clock.base_s);
    if (clock.increment_s == 0) return;
    buffer_add_char(out, '+');
    buffer_add_number(out, (uint64_t)clock.increment_s);
}

// Unescapes a quoted value in place. Returns NULL if the quote is never closed.
static char *take_quoted(char **cursor) {
    char *value = *cursor;
    char *to = value;
    char *from = value + 1;
    for (; *from && *from != '"'; from++) {
        if (*from == '\\' && from[1]) from++;
        *to++ = *from;
    }
    const bool is_closed = *from == '"';
    *cursor = is_closed ? from + 1 : from;
    *to = '\0';
    return is_closed ? value : NULL;
}

bool field_next(char **cursor, Field *field) {
    char *key = *cursor + scan_blanks(*cursor);
    if (!*key) return false;
    char *key_end = key + strcspn(key, " \t=");
    char *rest = key_end + scan_blanks(key_end);
    *field = (Field){.key = key};
    if (*rest == '=') {
        rest += 1 + scan_blanks(rest + 1);
        field->value = *rest == '"' ? take_quoted(&rest) : scan_word(&rest);
    }
    *key_end = '\0';
    *cursor = rest;
    return true;
}

bool field_read_cells(const char *value, int n, Moves *cells) {
    Problem unused;
    return moves_scan(value, n, "", cells, &unused);
}
