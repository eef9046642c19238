#include "common/rules/search.h"

#include <string.h>

const char *const value_words[] = {"UNKNOWN", "X_WIN", "O_WIN", "DRAW", NULL};

Question question_about(const Board *board) {
    Question question = {.rules = board->rules};
    memcpy(question.cells, board->cells, (size_t)board_cell_count(board));
    return question;
}

Mark question_mover(const Question *question) {
    int count = 0;
    for (int cell = 0; cell < rules_cell_count(question->rules); cell++)
        if (question->cells[cell] != MARK_NONE) count++;
    return count % 2 == 0 ? MARK_X : MARK_O;
}
