#include "common/rules/search.h"

const char *const value_words[] = {"UNKNOWN", "X_WIN", "O_WIN", "DRAW", NULL};

static int mark_count(const Question *question) {
    int count = 0;
    for (int cell = 0; cell < board_cell_count(&question->board); cell++)
        if (question->board.cells[cell] != MARK_NONE) count++;
    return count;
}

Mark question_mover(const Question *question) {
    return mover_at(mark_count(question));
}

Question question_after(const Question *question, int cell) {
    Question after = *question;
    after.board.cells[cell] = (uint8_t)question_mover(question);
    after.board.last_cell = cell;
    return after;
}

Value question_result(const Question *question) {
    const Status status =
        board_play_state(&question->board, question->board.last_cell, mark_count(question)).status;
    return status == STATUS_X_WIN   ? VALUE_X_WIN
           : status == STATUS_O_WIN ? VALUE_O_WIN
           : status == STATUS_DRAW  ? VALUE_DRAW
                                    : VALUE_UNKNOWN;
}

Bits question_legal_cells(const Question *question) {
    uint8_t cells[MAX_CELLS];
    Bits legal = {0};
    for (int i = board_legal_cells(&question->board, cells); i-- > 0;)
        bits_flip(&legal, cells[i]);
    return legal;
}
