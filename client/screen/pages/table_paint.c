#include "client/screen/pages/pages.h"

enum { NARROWEST_PANEL = 26, USUAL_PANEL = 34, WIDEST_PANEL = 50, GAP = 3 };

static void paint_side(Screen *screen, const GameState *game, int y, Area panel, Mark mark) {
    const Side *side = &game->sides[mark];
    const bool is_to_move = game->turn == mark;
    Buffer *figures = screen_text(screen);
    if (game->terms.clock.base_s > 0)
        narrate_clock(figures, game_state_time_left_ms(game, mark, screen->model->now_ms));
    buffer_printf(figures, " %3u", side->wins);
    const char *remark = side->is_away ? " (away)" : game->you == (You)mark ? " (you)" : "";
    const int figures_x = panel.x + panel.width - (int)figures->length;
    paint_format(y, panel.x, 3, A_BOLD | paint_style_of(mark), "%c %s", is_to_move ? '>' : ' ',
                 mark_words[mark]);
    const int name_x = panel.x + 4;
    const int used = paint_text(y, name_x, figures_x - name_x - 1 - (int)strlen(remark),
                                is_to_move ? A_BOLD : A_NORMAL, side->name);
    paint_text(y, name_x + used, panel.width, A_NORMAL, remark);
    paint_text(y, figures_x, panel.width, is_to_move ? A_BOLD : A_NORMAL, buffer_text(figures));
}

static Area place_side_by_side(Screen *screen, Rules rules, int spare) {
    const Area body = screen_body();
    const int panel_width =
        (int)smaller(spare, smaller(larger(COLS / 4, USUAL_PANEL), WIDEST_PANEL));
    Area grid =
        board_place((Area){body.y, body.x, body.height, body.width - GAP - panel_width}, rules);
    // The board and the panel are centred as one.
    grid.x = (COLS - grid.width - GAP - panel_width + 2) / 2;
    screen->play.grid = grid;
    const int top = (int)smaller(grid.y, larger(LINES - 22, 2));
    return (Area){top, grid.x + grid.width + GAP, LINES - 2 - top, panel_width};
}

static Area place_stacked(Screen *screen, Rules rules) {
    enum { LINES_BELOW = 7 }; // the lines that a board with grid lines must leave for text
    const Area body = screen_body();
    const int height =
        board_least_lines(rules, board_least_lines(rules, false) + LINES_BELOW > body.height);
    screen->play.grid = board_place((Area){body.y, body.x, height, body.width}, rules);
    return (Area){body.y + height, body.x, body.height - height, body.width};
}

Area table_paint(Screen *screen, const GameState *game, int cursor, int hint) {
    const Rules rules = game->board.rules;
    const Area body = screen_body();
    const bool is_compact = board_least_lines(rules, false) > body.height ||
                            board_least_columns(rules, false) + GAP + NARROWEST_PANEL > body.width;
    const int spare = body.width - GAP - board_least_columns(rules, is_compact);
    const bool is_stacked = spare < NARROWEST_PANEL;
    const Area panel =
        is_stacked ? place_stacked(screen, rules) : place_side_by_side(screen, rules, spare);
    board_paint(screen->play.grid, game, cursor, hint);

    int y = panel.y;
    if (!is_stacked) {
        paint_format(y, panel.x, panel.width, A_NORMAL, "Round %u", game->round);
        paint_text(y++, panel.x + panel.width - 5, 5, A_DIM, "score");
    }
    paint_side(screen, game, y++, panel, MARK_X);
    paint_side(screen, game, y++, panel, MARK_O);
    if (!is_stacked) {
        paint_format(y, panel.x, panel.width, A_NORMAL, "    draws%*u", panel.width - 9,
                     game->draws);
        y += 2;
    }
    return (Area){y, panel.x, panel.y + panel.height - y, panel.width};
}

void table_paint_text(Area *rest, attr_t style, const char *text) {
    const int rows = (int)smaller(paint_wrapped(*rest, rest->y, style, text), rest->height);
    rest->y += rows;
    rest->height -= rows;
}
