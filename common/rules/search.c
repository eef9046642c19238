#include "common/rules/search.h"

#include <string.h>

const char *const value_words[] = {"UNKNOWN", "X_WIN", "O_WIN", "DRAW", NULL};

Question question_about(const Board *board) {
    Question question = {.rules = board->rules, .last_cell = board->last_cell};
    memcpy(question.cells, board->cells, (size_t)board_cell_count(board));
    return question;
}

Mark question_mover(const Question *question) {
    int count = 0;
    for (int cell = 0; cell < rules_cell_count(question->rules); cell++)
        if (question->cells[cell] != MARK_NONE) count++;
    return count % 2 == 0 ? MARK_X : MARK_O;
}

Bits question_legal_cells(const Question *question) {
    union {
        Board board;
        char room[sizeof(Board) + MAX_CELLS];
    } copy = {.board = {question->rules, question->last_cell}};
    uint8_t cells[MAX_CELLS];
    Bits legal = {0};
    memcpy(copy.room + offsetof(Board, cells), question->cells, MAX_CELLS);
    for (int i = board_legal_cells(&copy.board, cells); i-- > 0;)
        bits_flip(&legal, cells[i]);
    return legal;
}
