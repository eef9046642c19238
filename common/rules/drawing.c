#include "common/rules/phrases.h"

#include "common/rules/ultimate.h"
#include "common/rules/words.h"

static void draw_rule(Buffer *out, int n, int margin) {
    buffer_printf(out, "%*s---", margin, "");
    for (int column = 1; column < n; column++)
        buffer_add_text(out, "+---");
    buffer_add_char(out, '\n');
}

void draw_report(Buffer *out, const Board *board, Status status, int margin) {
    buffer_printf(out, "GAME STATUS: %s\nGAME BOARD:\n", status_texts[status]);
    if (variant_of(board->rules)->block_size) {
        LOCAL Buffer plain = {0};
        draw_plain(&plain, board, !status_is_final(status));
        for (const char *line = buffer_text(&plain), *end = NULL; (end = strchr(line, '\n'));
             line = end + 1)
            buffer_printf(out, "%*s%.*s\n", margin, "", (int)(end - line), line);
        return;
    }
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

static void draw_small_boards(Buffer *out, const Board *board, bool is_running, const char *signs) {
    const SmallBoards all = ultimate_small_boards(board);
    buffer_add_text(out, "- 0 1 2   3 4 5   6 7 8    Small boards:\n");
    for (int row = 0; row < board->rules.n; row++) {
        if (row > 0 && row % 3 == 0) buffer_add_text(out, "  ------+-------+------\n");
        buffer_printf(out, "%d", row);
        for (int column = 0; column < board->rules.n; column++) {
            const bool is_legal = is_running && board_check_move(board, row, column) == MOVE_LEGAL;
            buffer_printf(out, "%s %c", column > 0 && column % 3 == 0 ? " |" : "",
                          is_legal ? '*' : signs[row * board->rules.n + column]);
        }
        for (int column = 0; row < 3 && column < 3; column++) {
            const char letter = all.letters[row * 3 + column];
            buffer_printf(out, "%s%c", column == 0 ? "    " : " ",
                          letter == 'B'   ? '.'
                          : letter == 'D' ? '='
                                          : letter);
        }
        buffer_add_char(out, '\n');
    }
    if (!is_running) return;
    buffer_add_text(out, "The next move is on a *, in ");
    ultimate_describe_target(out, ultimate_target(board));
    buffer_add_text(out, ".\n");
}

static void draw(Buffer *out, const Board *board, bool is_running, int played, int better) {
    char signs[MAX_CELLS];
    for (int cell = 0; cell < MAX_CELLS; cell++)
        signs[cell] = (char)(cell == played ? '?'
                             : cell == better
                                 ? '!'
                                 : ".XO"[cell < board_cell_count(board) ? board->cells[cell] : 0]);
    if (variant_of(board->rules)->block_size) {
        draw_small_boards(out, board, is_running, signs);
        return;
    }
    buffer_add_char(out, '-');
    for (int column = 0; column < board->rules.n; column++)
        buffer_printf(out, " %d", column);
    for (int cell = 0; cell < board_cell_count(board); cell++) {
        if (cell % board->rules.n == 0) buffer_printf(out, "\n%d", cell / board->rules.n);
        buffer_add_char(out, ' ');
        buffer_add_char(out, signs[cell]);
    }
    buffer_add_char(out, '\n');
}

void draw_plain(Buffer *out, const Board *board, bool is_running) {
    draw(out, board, is_running, NO_CELL, NO_CELL);
}

void draw_choice(Buffer *out, const Board *board, int played, int better) {
    draw(out, board, false, played, better);
}
