#include "common/rules/search.h"

const char *const value_words[] = {"UNKNOWN", "X_WIN", "O_WIN", "DRAW", NULL};

Question question_about(const Board *board) {
    Question question = {.rules = board->rules, .last_cell = board->last_cell};
    memcpy(question.cells, board->cells, (size_t)board_cell_count(board));
    return question;
}

static int mark_count(const Question *question) {
    int count = 0;
    for (int cell = 0; cell < rules_cell_count(question->rules); cell++)
        if (question->cells[cell] != MARK_NONE) count++;
    return count;
}

Mark question_mover(const Question *question) {
    return mover_at(mark_count(question));
}

Question question_after(const Question *question, int cell) {
    Question after = *question;
    after.cells[cell] = (uint8_t)question_mover(question);
    after.last_cell = cell;
    return after;
}

Board question_board(const Question *question) {
    Board board = {.rules = question->rules, .last_cell = question->last_cell};
    memcpy(board.cells, question->cells, MAX_CELLS);
    return board;
}

Value question_result(const Question *question) {
    const Board board = question_board(question);
    const Status status =
        board_play_state(&board, question->last_cell, mark_count(question)).status;
    return status == STATUS_X_WIN   ? VALUE_X_WIN
           : status == STATUS_O_WIN ? VALUE_O_WIN
           : status == STATUS_DRAW  ? VALUE_DRAW
                                    : VALUE_UNKNOWN;
}

Bits question_legal_cells(const Question *question) {
    const Board board = question_board(question);
    uint8_t cells[MAX_CELLS];
    Bits legal = {0};
    for (int i = board_legal_cells(&board, cells); i-- > 0;)
        bits_flip(&legal, cells[i]);
    return legal;
}
