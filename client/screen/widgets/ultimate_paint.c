#include "client/screen/widgets/ultimate_paint.h"

#include <string.h>

#include "client/screen/widgets/board_paint.h"
#include "common/rules/ultimate.h"

// A small board with the lines around it.
static Area frame_of(Area grid, int small_board) {
    const int down = (grid.height - 1) / 3;
    const int across = (grid.width - 1) / 3;
    return (Area){grid.y + small_board / 3 * down, grid.x + small_board % 3 * across, down + 1,
                  across + 1};
}

Area ultimate_cell_area(Area grid, int cell) {
    const Area frame = frame_of(grid, small_board_of(cell));
    const int height = (frame.height - 2) / 3;
    const int width = (frame.width - 2) / 3;
    return (Area){frame.y + 1 + cell / 9 % 3 * height, frame.x + 1 + cell % 3 * width, height,
                  width};
}

static bool is_legal(const GameState *game, int cell) {
    return cell != NO_CELL && game->turn != MARK_NONE &&
           board_check_move(&game->board, cell / 9, cell % 9) == MOVE_LEGAL;
}

// `strokes` are the four corners, the horizontal and the vertical.
static void paint_frame(Area grid, int small_board, const char *const strokes[6], attr_t style) {
    const Area frame = frame_of(grid, small_board);
    const int down = frame.height - 1;
    const int across = frame.width - 1;
    for (int y = 0; y <= down; y++) {
        for (int x = 0; x <= across; x++) {
            const bool is_across = y % down == 0;
            const bool is_down = x % across == 0;
            if (is_across || is_down)
                paint_text(frame.y + y, frame.x + x, 1, style,
                           strokes[!is_down     ? 4
                                   : !is_across ? 5
                                                : 2 * (y / down) + x / across]);
        }
    }
}

void ultimate_paint_frames(Area grid, const GameState *game, int cursor) {
    static const char *const heavy[2][6] = {{"#", "#", "#", "#", "#", "#"},
                                            {"╔", "╗", "╚", "╝", "═", "║"}};
    const int target = game->turn == MARK_NONE ? ANY_BOARD : ultimate_target(&game->board);
    if (target != ANY_BOARD) paint_frame(grid, target, heavy[paint_has_unicode()], A_BOLD);
    const int sent_to = is_legal(game, cursor)
                            ? ultimate_target_after(&game->board, cursor, game->turn)
                            : ANY_BOARD;
    if (sent_to != ANY_BOARD)
        paint_text(frame_of(grid, sent_to).y, frame_of(grid, sent_to).x + 2, 6, A_BOLD, " next ");
    for (int i = 0; i < 9; i++) {
        const Area cell = ultimate_cell_area(grid, i * 9 + i);
        paint_format(grid.y - 1, cell.x + cell.width / 2, 1,
                     cursor != NO_CELL && cursor % 9 == i ? A_REVERSE : A_NORMAL, "%d", i);
        paint_format(cell.y + cell.height / 2, grid.x - 2, 1,
                     cursor != NO_CELL && cursor / 9 == i ? A_REVERSE : A_NORMAL, "%d", i);
    }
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
        const Area first = ultimate_cell_area(grid, cell_in_small_board(small_board, 0));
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
    const Area area = ultimate_cell_area(grid, cursor);
    paint_text(area.y + area.height / 2, area.x + area.width / 2 - 1, 3, A_REVERSE, "[ ]");
}

void ultimate_describe_turn(Buffer *out, const GameState *game, int cursor) {
    if (game->turn == MARK_NONE) return;
    const int target = ultimate_target(&game->board);
    buffer_printf(out, "Play is in %s%s board.", target == ANY_BOARD ? "any open" : "the ",
                  target == ANY_BOARD ? "" : small_board_name(target));
    if (!is_legal(game, cursor) || !game_state_is_your_turn(game)) return;
    const int sent_to = ultimate_target_after(&game->board, cursor, game->turn);
    buffer_printf(out, " This cell sends them %s%s.", sent_to == ANY_BOARD ? "anywhere" : "to the ",
                  sent_to == ANY_BOARD ? "" : small_board_name(sent_to));
}
