#include "common/rules/drawing.h"

#include "common/rules/words.h"

static void draw_rule(Buffer *out, int n, int margin) {
    buffer_printf(out, "%*s---", margin, "");
    for (int column = 1; column < n; column++)
        buffer_add_text(out, "+---");
    buffer_add_char(out, '\n');
}

void draw_report(Buffer *out, const Board *board, Status status, int margin) {
    buffer_printf(out, "GAME STATUS: %s\nGAME BOARD:\n", status_texts[status]);
    draw_rule(out, board->rules.n, margin);
    for (int row = 0; row < board->rules.n; row++) {
        buffer_printf(out, "%*s", margin, "");
        for (int column = 0; column < board->rules.n; column++) {
            const uint8_t mark = board->cells[row * board->rules.n + column];
            if (column > 0) buffer_add_text(out, " |");
            // No line ends in a space.
            if (mark != MARK_NONE || column < board->rules.n - 1)
                buffer_printf(out, " %c", " XO"[mark]);
        }
        buffer_add_char(out, '\n');
        draw_rule(out, board->rules.n, margin);
    }
}

void draw_plain(Buffer *out, const Board *board) {
    buffer_add_char(out, '-');
    for (int column = 0; column < board->rules.n; column++)
        buffer_printf(out, " %d", column);
    for (int cell = 0; cell < board_cell_count(board); cell++) {
        if (cell % board->rules.n == 0) buffer_printf(out, "\n%d", cell / board->rules.n);
        buffer_add_char(out, ' ');
        buffer_add_char(out, ".XO"[board->cells[cell]]);
    }
    buffer_add_char(out, '\n');
}
