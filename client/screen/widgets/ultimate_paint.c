#include "client/screen/widgets/ultimate_paint.h"

#include <string.h>

#include "common/rules/ultimate.h"

enum { DOWN = 4, ACROSS = 10 }; // from one small board to the next, with the line between them

Area ultimate_cell_area(Area grid, int cell) {
    const int row = cell / 9;
    const int column = cell % 9;
    return (Area){grid.y + 1 + row + row / 3, grid.x + 1 + 3 * column + column / 3, 1, 3};
}

static bool is_legal(const GameState *game, int cell) {
    return cell != NO_CELL && game->turn != MARK_NONE &&
           board_check_move(game->board, cell / 9, cell % 9) == MOVE_LEGAL;
}

// `strokes` are the four corners, the horizontal and the vertical.
static void paint_frame(Area grid, int small_board, const char *const strokes[6], attr_t style) {
    const int top = grid.y + small_board / 3 * DOWN;
    const int left = grid.x + small_board % 3 * ACROSS;
    for (int y = 0; y <= DOWN; y++) {
        for (int x = 0; x <= ACROSS; x++) {
            const bool is_across = y % DOWN == 0;
            const bool is_down = x % ACROSS == 0;
            if (is_across || is_down)
                paint_text(top + y, left + x, 1, style,
                           strokes[!is_down     ? 4
                                   : !is_across ? 5
                                                : 2 * (y / DOWN) + x / ACROSS]);
        }
    }
}

void ultimate_paint_frames(Area grid, const GameState *game, int cursor) {
    static const char *const heavy[2][6] = {{"#", "#", "#", "#", "#", "#"},
                                            {"╔", "╗", "╚", "╝", "═", "║"}};
    const int target = game->turn == MARK_NONE ? ANY_BOARD : ultimate_target(game->board);
    if (target != ANY_BOARD) paint_frame(grid, target, heavy[paint_has_unicode()], A_BOLD);
    const int sent_to =
        is_legal(game, cursor) ? ultimate_target_after(game->board, cursor, game->turn) : ANY_BOARD;
    if (sent_to != ANY_BOARD)
        paint_text(grid.y + sent_to / 3 * DOWN, grid.x + sent_to % 3 * ACROSS + 2, 6, A_BOLD,
                   " next ");
    for (int i = 0; i < 9; i++) {
        const Area cell = ultimate_cell_area(grid, i * 9 + i);
        paint_format(grid.y - 1, cell.x + 1, 1,
                     cursor != NO_CELL && cursor % 9 == i ? A_REVERSE : A_NORMAL, "%d", i);
        paint_format(cell.y, grid.x - 2, 1,
                     cursor != NO_CELL && cursor / 9 == i ? A_REVERSE : A_NORMAL, "%d", i);
    }
}

void ultimate_paint_winners(Area grid, const GameState *game, int cursor) {
    static const char *const pictures[][3] = {{" XX   XX ", "   XXX   ", " XX   XX "},
                                              {"  OOOOO  ", " OO   OO ", "  OOOOO  "},
                                              {"         ", "  drawn  ", "         "}};
    const SmallBoards all = ultimate_small_boards(game->board);
    for (int small_board = 0; small_board < SMALL_BOARDS; small_board++) {
        const char letter = all.letters[small_board];
        const bool is_winning = memchr(game->line.cells, small_board / 3 * 9 + small_board % 3,
                                       game->line.count) != NULL;
        const attr_t style = letter == 'D' ? A_DIM
                                           : paint_style_of(letter == 'X' ? MARK_X : MARK_O) |
                                                 A_BOLD | (is_winning ? A_REVERSE : A_NORMAL);
        const Area first = ultimate_cell_area(grid, cell_in_small_board(small_board, 0));
        for (int row = 0; letter != 'B' && row < 3; row++)
            paint_text(first.y + row, first.x, 9, style,
                       pictures[letter == 'X'   ? 0
                                : letter == 'O' ? 1
                                                : 2][row]);
        if (is_winning) paint_text(first.y - 1, first.x + 3, 3, A_BOLD, "***");
    }
    if (cursor == NO_CELL || all.letters[small_board_of(cursor)] == 'B') return;
    const Area area = ultimate_cell_area(grid, cursor);
    paint_text(area.y, area.x, area.width, A_REVERSE, "[ ]");
}

void ultimate_describe_turn(Buffer *out, const GameState *game, int cursor) {
    if (game->turn == MARK_NONE) return;
    const int target = ultimate_target(game->board);
    buffer_printf(out, "Play is in %s%s board.", target == ANY_BOARD ? "any open" : "the ",
                  target == ANY_BOARD ? "" : small_board_name(target));
    if (!is_legal(game, cursor) || !game_state_is_your_turn(game)) return;
    const int sent_to = ultimate_target_after(game->board, cursor, game->turn);
    buffer_printf(out, " This cell sends them %s%s.", sent_to == ANY_BOARD ? "anywhere" : "to the ",
                  sent_to == ANY_BOARD ? "" : small_board_name(sent_to));
}
