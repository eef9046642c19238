#include "common/engine/prove/provers.h"

static bool is_always_spent(void *context UNUSED, uint64_t nodes UNUSED) {
    return true;
}

// On a large board the edge is left out, where a move would be wasted.
static void list_cells(const Question *question, uint64_t *random_state, Candidates *cells) {
    const int n = question->board.rules.n;
    const int margin = (int)larger((n - 5) / 2, 0);
    cells->count = 0;
    for (int cell = 0; cell < n * n; cell++) {
        if (question->board.cells[cell] != MARK_NONE || smaller(cell / n, cell % n) < margin ||
            larger(cell / n, cell % n) >= n - margin)
            continue;
        cells->cells[cells->count] = (uint8_t)cell;
        cells->scores[cells->count++] = random_below(random_state, INT32_MAX);
    }
}

Moves opening_make(Engine *engine, const Question *question, int count) {
    Question position = *question;
    uint64_t random_state = question->seed;
    Moves opening = {0};
    while (opening.count < count) {
        const Mark mover = question_mover(&position);
        Candidates cells;
        int cell = NO_CELL;
        list_cells(&position, &random_state, &cells);
        for (int tried = 0; tried < cells.count; tried++) {
            if (cell != NO_CELL) position.board.cells[cell] = MARK_NONE;
            cell = candidates_pick(&cells, tried);
            position.board.cells[cell] = (uint8_t)mover;
            const Answer answer =
                engine_find_value(engine, &position, (Budget){is_always_spent, NULL});
            if (answer.value != value_win_for(mark_opponent(mover))) break;
        }
        opening.cells[opening.count++] = (uint8_t)cell;
    }
    return opening;
}
