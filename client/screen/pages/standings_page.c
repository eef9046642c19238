// A tournament's table: while its entrant waits for the first round, or over a game.
#include "client/screen/pages/pages.h"

enum { COUNTDOWN_MS = 1000 };

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    const bool is_entrant = screen->model->tournament[0] && screen->model->stage == STAGE_IN_GAME;
    if (key.kind == PRESS_ESCAPE || key.character == 't')
        screen->play.shows_standings = false;
    else if (key.character == 'w' && is_entrant)
        prompt_open(&screen->prompt, PROMPT_WITHDRAW, "w");
    else if (key.character == 'q' || key.character == 'm' || key.character == 'e')
        return game_page.press(screen, typed);
    else
        return listing_press(screen, key);
    return true;
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    if (kind == PROMPT_WITHDRAW && result == PROMPT_ANSWERED) model_withdraw(screen->model);
    game_page.answer(screen, kind, result, text);
}

static int64_t update(Screen *screen) {
    Model *model = screen->model;
    screen->listing.kind = TABLE_STANDINGS;
    if (model->stage != STAGE_IN_GAME) return NEVER;
    if (model_needs_refresh(model, model_tournament_code(model)))
        model_ask_standings(model, model_tournament_code(model));
    return model->now_ms + COUNTDOWN_MS;
}

static const char *paint(Screen *screen) {
    const Model *model = screen->model;
    const Area area = {2, 2, 3, COLS - 4};
    table_write_heading(&model->table, model->now_ms, screen_text(screen));
    paint_wrapped(area, 2, A_BOLD, buffer_text(&screen->text));
    paint_text(5, 4, COLS, A_DIM, STANDINGS_COLUMNS);
    const int news_lines = LINES / 5;
    const Area news = {LINES - 2 - news_lines, 2, news_lines, COLS - 4};
    listing_paint(screen, (Area){6, 2, news.y - 7, COLS - 4}, "Nobody has entered yet.");
    feed_paint(&screen->play.feed, news);
    return model->game.phase != PHASE_WAITING && model->stage != STAGE_DONE
               ? "Esc\tback to the game\n?\thelp\nq\tquit"
               : "?\thelp\nm\tmenu\nq\tquit";
}

const Page standings_page = {.help = "Up, Down  scroll\n"
                                     "Esc, t    back to the game\n"
                                     "e         enter again, if absent\n"
                                     "w         withdraw for good\n"
                                     "q         quit; --resume comes back\n"
                                     "\n"
                                     "Each of your rounds starts by itself, with a beep.",
                             .press = press,
                             .answer = answer,
                             .update = update,
                             .paint = paint};
