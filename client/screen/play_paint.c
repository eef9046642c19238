// The game page: the board on the left; the players, the state of play and the feed on the right.
#include "client/model/narration.h"
#include "client/screen/board_paint.h"
#include "client/screen/state.h"

enum { NARROWEST_PANEL = 26, USUAL_PANEL = 34, WIDEST_PANEL = 50, GAP = 3, LEAST_LINES = 15 };

static const char help[] = "Arrows, h j k l   move the cursor\n"
                           "Enter, Space      play there; or click a cell\n"
                           "1,2 then Enter    play row 1, column 2\n"
                           "d                 offer a draw, or accept one\n"
                           "r                 resign this round\n"
                           "a                 play again\n"
                           "c                 chat\n"
                           "i                 hint, against the computer\n"
                           "m                 leave, for the start page\n"
                           "q                 quit; in mid-round, leaving resigns\n"
                           "Ctrl-C            quit without being asked\n"
                           "\n"
                           "( ) is the last move, and * * the winning line.";

static const char replay_help[] = "Left, Right   one move back or on\n"
                                  "Up, Down      the round before or after\n"
                                  "m             leave, for the start page\n"
                                  "q             quit";

Size play_least_size(const GameState *game) {
    const int n = game->board->n;
    return (Size){(int)larger(board_least_lines(n) + 3, LEAST_LINES),
                  (int)larger(board_least_columns(n) + GAP + NARROWEST_PANEL + 2, 60)};
}

// A block of text, in the middle of the page.
static void paint_notice(const char *text) {
    Area area = {.width = (int)smaller(COLS - 4, 64)};
    area.x = (COLS - area.width) / 2;
    const int rows = paint_wrapped(area, 0, A_NORMAL, text);
    area.y = (int)larger((LINES - 1 - rows) / 2, 1);
    area.height = LINES - 2 - area.y;
    paint_wrapped(area, area.y, A_NORMAL, text);
}

static void paint_waiting(Screen *screen) {
    const Model *model = screen->model;
    Buffer *text = screen_text(screen);
    buffer_printf(text, "%s\n\n", model_waiting_text(model));
    if (model_invites(model)) {
        buffer_printf(text, "The code is %s.\n\n", model->game.code);
        app_describe_invitation(screen->app, text);
    } else {
        buffer_add_text(text, "The bell rings when the game starts.");
    }
    paint_notice(buffer_text(text));
}

static void paint_side(Screen *screen, int y, Area panel, Mark mark) {
    const GameState *game = &screen->model->game;
    const Side *side = &game->sides[mark];
    const bool is_to_move = game->turn == mark;
    Buffer *figures = screen_text(screen);
    if (game->clock.base_s > 0)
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

static void add_state_of_play(Buffer *out, const Model *model) {
    const GameState *game = &model->game;
    if (game->phase == PHASE_OVER)
        narrate_result(out, game);
    else if (model->choice.kind == CHOICE_REPLAY)
        buffer_printf(out, "After move %d.", game->move_count);
    else if (model->stage == STAGE_DONE)
        buffer_add_text(out, "The game has stopped.");
    else if (game->you == (You)game->turn && game->turn != MARK_NONE)
        buffer_add_text(out,
                        model_awaits(model, ASKED_HINT) ? "Looking for a hint..." : "Your turn.");
    else if (game->turn != MARK_NONE)
        buffer_printf(out, "%s's turn.", game->sides[game->turn].name);
}

static const char *advice(const Model *model) {
    const GameState *game = &model->game;
    if (model->stage == STAGE_DONE) return "Press m for the start page, or q to quit.";
    if (game->you == YOU_NONE) return "";
    if (game_state_has_offer(game, OFFER_DRAW, false))
        return "A draw is offered. Press d to accept, or play on.";
    if (game_state_has_offer(game, OFFER_AGAIN, false))
        return "Another round is offered. Press a to accept.";
    if (game->offer == OFFER_DRAW) return "You have offered a draw.";
    if (game->offer == OFFER_AGAIN) return "You have offered another round.";
    if (game->phase == PHASE_OVER) return "Press a to play again.";
    return game->is_dead ? "Nobody can win. Press d for a draw." : "";
}

// The latest entries that fit, oldest first.
static void paint_feed(const Feed *feed, Area area) {
    const Area measure = {.width = area.width};
    size_t first = feed->count;
    int rows = 0;
    while (first > 0 && feed->count - first < FEED_ENTRIES && rows < area.height)
        rows += paint_wrapped(measure, 0, A_NORMAL, feed->entries[--first % FEED_ENTRIES].text);
    for (int y = area.y + (int)smaller(area.height - rows, 0); first < feed->count; first++) {
        const size_t slot = first % FEED_ENTRIES;
        y += paint_wrapped(area, y, feed->entries[slot].is_chat ? A_NORMAL : A_DIM,
                           feed->entries[slot].text);
    }
}

static void paint_panel(Screen *screen, Area panel) {
    const GameState *game = &screen->model->game;
    paint_format(panel.y, panel.x, panel.width, A_NORMAL, "Round %u", game->round);
    paint_text(panel.y, panel.x + panel.width - 5, 5, A_DIM, "score");
    paint_side(screen, panel.y + 1, panel, MARK_X);
    paint_side(screen, panel.y + 2, panel, MARK_O);
    paint_format(panel.y + 3, panel.x, panel.width, A_NORMAL, "    draws%*u", panel.width - 9,
                 game->draws);

    add_state_of_play(screen_text(screen), screen->model);
    int y = panel.y + 5;
    y += paint_wrapped(panel, y, A_BOLD, buffer_text(&screen->text));
    y += paint_wrapped(panel, y, A_NORMAL, advice(screen->model));
    y = (int)larger(y + 1, panel.y + 8);
    paint_feed(&screen->play.feed, (Area){y, panel.x, panel.y + panel.height - y, panel.width});
}

static void paint_table(Screen *screen) {
    const Model *model = screen->model;
    const GameState *game = &model->game;
    const int n = game->board->n;
    const int spare = COLS - 2 - GAP - board_least_columns(n);
    const int panel_width =
        (int)smaller(spare, smaller(larger(COLS / 4, USUAL_PANEL), WIDEST_PANEL));
    Area grid = board_place((Area){1, 1, LINES - 3, COLS - 2 - GAP - panel_width}, n);
    // The board and the panel are centred as one.
    grid.x = (COLS - grid.width - GAP - panel_width + 2) / 2;
    screen->play.grid = grid;

    const bool has_cursor = model_is_seated(model) && game->phase == PHASE_PLAYING;
    board_paint(grid, game, has_cursor ? screen->play.cursor : NO_CELL,
                has_cursor ? model->hint : NO_CELL);
    const int top = (int)smaller(grid.y, larger(LINES - 22, 2));
    paint_panel(screen, (Area){top, grid.x + grid.width + GAP, LINES - 2 - top, panel_width});
}

static void paint_key_line(const Screen *screen) {
    const Model *model = screen->model;
    const GameState *game = &model->game;
    const bool has_hints = game->opponent == VS_COMPUTER;
    const bool has_chat = opponent_is_person(game->opponent);
    if (screen->play.shows_help)
        paint_keys((const char *const[]){"Any key", "back to the game", NULL});
    else if (model->choice.kind == CHOICE_REPLAY)
        paint_keys((const char *const[]){"Left/Right", "step", "Up/Down", "round", "m", "menu", "q",
                                         "quit", NULL});
    else if (!model_is_seated(model) || game->phase == PHASE_WAITING)
        paint_keys((const char *const[]){"?", "help", "m", "menu", "q", "quit", NULL});
    else if (game->phase == PHASE_OVER && has_chat)
        paint_keys((const char *const[]){"a", "again", "c", "chat", "m", "menu", "?", "help", "q",
                                         "quit", NULL});
    else if (game->phase == PHASE_OVER)
        paint_keys(
            (const char *const[]){"a", "again", "m", "menu", "?", "help", "q", "quit", NULL});
    else
        paint_keys((const char *const[]){"Arrows", "move", "Enter", "play", "?", "help",
                                         has_hints  ? "i"
                                         : has_chat ? "c"
                                                    : "m",
                                         has_hints  ? "hint"
                                         : has_chat ? "chat"
                                                    : "menu",
                                         "d", "draw", "r", "resign", "q", "quit", NULL});
}

void play_paint(Screen *screen) {
    screen->play.grid = (Area){0};
    if (screen->play.shows_help)
        paint_notice(screen->model->choice.kind == CHOICE_REPLAY ? replay_help : help);
    else if (screen->model->game.phase == PHASE_WAITING && screen->model->stage == STAGE_DONE)
        paint_notice(buffer_text(&screen->app->last_words));
    else if (screen->model->game.phase == PHASE_WAITING)
        paint_waiting(screen);
    else
        paint_table(screen);
    if (screen->prompt.kind == PROMPT_NONE) paint_key_line(screen);
}
