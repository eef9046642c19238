// Steps through finished rounds: of a game chosen for that, or of the one being played.
#include "client/model/narration.h"
#include "client/screen/table_paint.h"

static GameState *shown_game(const Screen *screen) {
    return screen->play.is_reviewing ? &screen->model->reviewed : &screen->model->game;
}

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    History *history = &screen->model->history;
    GameState *game = shown_game(screen);
    if (screen->play.is_reviewing &&
        (key.kind == PRESS_ESCAPE || key.character == 'm' || key.character == 'q'))
        screen->play.is_reviewing = false;
    else if (key.character == 'q' || key.character == 'm')
        return game_page.press(screen, typed);
    else if (key.kind == PRESS_UP || key.kind == PRESS_PAGE_UP)
        history_show_round(history, game, history->index - (history->shown_moves == 0));
    else if (key.kind == PRESS_DOWN || key.kind == PRESS_PAGE_DOWN)
        history_show_round(history, game, history->index + 1);
    else if (key.kind == PRESS_LEFT || key.kind == PRESS_RIGHT || key.kind == PRESS_ENTER)
        history_step(history, game, key.kind != PRESS_LEFT);
    else if (key.kind == PRESS_HOME)
        history_show_round(history, game, 0);
    else if (key.kind == PRESS_END)
        history_show_end(history, game);
    else
        return false;
    return true;
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    game_page.answer(screen, kind, result, text);
}

// Scrolled, so that the move on the board is in sight.
static void paint_moves(const Moves *moves, int n, int shown, Area area) {
    enum { COLUMNS_EACH = 8 };
    const int across = area.width / COLUMNS_EACH;
    if (across <= 0) return;
    const int first_row = (int)larger((shown - 1) / across - area.height + 1, 0);
    for (int i = first_row * across; i < moves->count && i / across - first_row < area.height; i++)
        paint_format(area.y + i / across - first_row, area.x + i % across * COLUMNS_EACH,
                     COLUMNS_EACH,
                     i + 1 == shown ? A_REVERSE
                     : i < shown    ? A_NORMAL
                                    : A_DIM,
                     "%2d. %d,%d", i + 1, moves->cells[i] / n, moves->cells[i] % n);
}

static const char *const *paint(Screen *screen) {
    static const char *const alone[] = {"Left/Right", "step", "Up/Down", "round", "?", "help",
                                        "m",          "menu", "q",       "quit",  NULL};
    static const char *const in_game[] = {"Left/Right", "step", "Up/Down",          "round", "?",
                                          "help",       "Esc",  "back to the game", NULL};
    const History *history = &screen->model->history;
    const GameState *game = shown_game(screen);
    const Moves moves = history_moves(history, game->board->n);
    Area rest = table_paint(screen, game, NO_CELL, NO_CELL);
    Buffer *text = screen_text(screen);
    buffer_printf(text, "Round %u of %u, move %d of %d. ", game->round, history_last_round(history),
                  game->move_count, moves.count);
    if (game->phase == PHASE_OVER) narrate_result(text, game);
    if (history_lacks_rounds(history))
        buffer_printf(text, " Only the last %zu rounds are here.", history_count(history));
    table_paint_text(&rest, A_BOLD, buffer_text(text));
    paint_moves(&moves, game->board->n, game->move_count, rest);
    return screen->play.is_reviewing ? in_game : alone;
}

const Page replay_page = {.help = "Left, Right  one move back or on\n"
                                  "Up, Down     another round\n"
                                  "Home, End    the series' start, end\n"
                                  "m            leave the replay\n"
                                  "q            quit",
                          .press = press,
                          .answer = answer,
                          .paint = paint};
