
#include "client/screen/widgets/board_paint.h"
#include "common/rules/ultimate.h"

static bool is_legal(const GameState *game, int cell) {
    return cell != NO_CELL && game->turn != MARK_NONE &&
           board_check_move(&game->board, cell / 9, cell % 9) == MOVE_LEGAL;
}

int ultimate_sends_to(const GameState *game, int cell) {
    return is_legal(game, cell) ? ultimate_target_after(&game->board, cell, game->turn) : ANY_BOARD;
}

void ultimate_paint_winners(Area grid, const GameState *game, int cursor) {
    static const char *const pictures[][3] = {{" XX   XX ", "   XXX   ", " XX   XX "},
                                              {"  OOOOO  ", " OO   OO ", "  OOOOO  "},
                                              {"         ", "  drawn  ", "         "}};
    const SmallBoards all = ultimate_small_boards(&game->board);
    for (int small_board = 0; small_board < SMALL_BOARDS; small_board++) {
        const char letter = all.letters[small_board];
        const bool is_winning = memchr(game->line.cells, small_board / 3 * 9 + small_board % 3,
                                       game->line.count) != NULL;
        const attr_t style = letter == 'D' ? A_DIM
                                           : paint_style_of(letter == 'X' ? MARK_X : MARK_O) |
                                                 A_BOLD | (is_winning ? A_REVERSE : A_NORMAL);
        const Area first =
            board_cell_area(grid, game->board.rules, cell_in_small_board(small_board, 0));
        const Area inside = {first.y, first.x, 3 * first.height, 3 * first.width};
        const bool is_large = first.height > 1 && (letter == 'X' || letter == 'O');
        for (int row = 0; letter != 'B' && row < inside.height; row++)
            paint_format(inside.y + row, inside.x, inside.width, style, "%*s", inside.width, "");
        if (is_large)
            board_paint_large_mark(inside, letter == 'X' ? MARK_X : MARK_O, style & ~A_BOLD);
        for (int row = 0; letter != 'B' && !is_large && row < 3; row++)
            paint_text(inside.y + (inside.height - 3) / 2 + row, inside.x + (inside.width - 9) / 2,
                       9, style,
                       pictures[letter == 'X'   ? 0
                                : letter == 'O' ? 1
                                                : 2][row]);
        if (is_winning) paint_text(first.y - 1, first.x + 3, 3, A_BOLD, "***");
    }
    if (cursor == NO_CELL || all.letters[small_board_of(cursor)] == 'B') return;
    const Area area = board_cell_area(grid, game->board.rules, cursor);
    paint_text(area.y + area.height / 2, area.x + area.width / 2 - 1, 3, A_REVERSE, "[ ]");
}

void ultimate_describe_turn(Buffer *out, const GameState *game, int cursor) {
    if (game->turn == MARK_NONE) return;
    const int target = ultimate_target(&game->board);
    buffer_printf(out, "Play is in %s%s board.", target == ANY_BOARD ? "any open" : "the ",
                  target == ANY_BOARD ? "" : small_board_name(target));
    if (!is_legal(game, cursor) || !game_state_is_your_turn(game)) return;
    const int sent_to = ultimate_sends_to(game, cursor);
    buffer_printf(out, " This cell sends them %s%s.", sent_to == ANY_BOARD ? "anywhere" : "to the ",
                  sent_to == ANY_BOARD ? "" : small_board_name(sent_to));
}
