// The full-screen view: hands keys and notices to the page that is showing, and paints around it.

#include "client/screen/state.h"

enum {
    WIDE_COLUMNS = 70,     // from here on, the top line has room for more words
    HOLD_KEYS_MS = 500,    // the longest that keys are held back while a reply is awaited
    TYPING_PAUSE_MS = 500, // a press after this long does not continue a word
};

bool screen_is_possible(void) {
    return terminal_can_do_full_screen();
}

static bool is_in_game(const Screen *screen) {
    return (screen->model->game.code[0] || screen->model->tournament[0]) &&
           screen->model->stage != STAGE_LOBBY;
}

static const Page *shown_page(const Screen *screen) {
    if (!is_in_game(screen)) return screen->lobby_page;
    if (screen_shows_standings(screen)) return &standings_page;
    return screen->play.is_reviewing || screen->model->choice.kind == CHOICE_REPLAY ? &replay_page
                                                                                    : &game_page;
}

static void on_notice(View *view, NoticeKind kind, const char *text) {
    Screen *screen = CONTAINER_OF(view, Screen, view);
    if (is_in_game(screen))
        game_notice(screen, kind, text);
    else
        start_notice(screen, kind, text);
}

static bool is_help_key(Press press) {
    return press.kind == PRESS_CHARACTER && press.character == '?';
}

static bool press_on_page(Screen *screen, Press press) {
    if (!screen->shows_help && !is_help_key(press)) return shown_page(screen)->press(screen, press);
    screen->shows_help = !screen->shows_help;
    return press.kind != PRESS_PASTED;
}

// A character that is not a shortcut means that someone is typing words, perhaps in the wrong
// window. Open a text line for them, so that further letters, Space and Enter do not run commands.
void screen_start_stray_text(Screen *screen, const char *start, Press press) {
    prompt_open(&screen->prompt, PROMPT_STRAY, start);
    prompt_press(&screen->prompt, press, &screen->message);
}

static void press_in_prompt(Screen *screen, Press press) {
    const PromptResult result = prompt_press(&screen->prompt, press, &screen->message);
    if (result == PROMPT_STAYS) return;
    Prompt closed = screen->prompt;
    screen->prompt.kind = PROMPT_NONE;
    if (result == PROMPT_TYPED_OVER)
        screen_start_stray_text(screen, closed.field.text, press);
    else if (shown_page(screen)->answer)
        shown_page(screen)->answer(screen, closed.kind, result, closed.field.text);
}

// Whether a key that closely follows another is a double tap, which the first has made pointless.
static bool is_spare_key(const Screen *screen, Press before, Press press) {
    const Prompt *prompt = &screen->prompt;
    // The first Enter, or a y, has answered a question, and this one would play a move.
    if (press.kind == PRESS_ENTER)
        return (before.kind == PRESS_ENTER || press_as_command(before).character == 'y') &&
               prompt->kind == PROMPT_NONE && shown_page(screen) == &game_page;
    // The key that opened the name prompt was pressed twice, and would now begin the name.
    return prompt->kind == PROMPT_NAME && !prompt->field.text[0] && press.kind == PRESS_CHARACTER &&
           press.character == before.character;
}

static void on_press(Screen *screen, Press press) {
    if (press.kind == PRESS_REDRAW) clearok(curscr, TRUE);
    if (press.kind == PRESS_OTHER || press.kind == PRESS_REDRAW) return;
    screen->has_paused = screen->model->now_ms > screen->last_press_ms + TYPING_PAUSE_MS;
    const Press before = screen->last_press;
    screen->last_press = press;
    screen->last_press_ms = screen->model->now_ms;
    if (!screen->has_paused && is_spare_key(screen, before, press)) return;
    screen->message.text[0] = '\0';
    // The help key drops a question, as Esc does, and then has its usual effect.
    if (is_help_key(press) && prompt_is_yes_or_no(&screen->prompt))
        press_in_prompt(screen, (Press){.kind = PRESS_ESCAPE});
    if (screen->prompt.kind == PROMPT_NAME && shown_page(screen) == &start_page &&
        (press.kind == PRESS_UP || press.kind == PRESS_DOWN)) {
        start_offer_names(screen, true);
        return;
    }
    if (screen->has_paused) prompt_clear_stray_keys(&screen->prompt, press);
    if (screen->prompt.kind != PROMPT_NONE)
        press_in_prompt(screen, press);
    else if (!press_on_page(screen, press) && press_is_text(press))
        screen_start_stray_text(screen, "", press);
}

static const char *link_state(const Screen *screen) {
    const Model *model = screen->model;
    if (model->stage == STAGE_DONE) return "ended";
    if (screen->app->options.is_local) return "local";
    if (is_in_game(screen) && model->choice.kind == CHOICE_REPLAY) return "replay";
    if (model->is_online && COLS < WIDE_COLUMNS)
        return app_is_encrypted(screen->app) ? "encrypted" : "unencrypted";
    if (model->is_online && is_in_game(screen) && !model_is_player(model))
        return app_is_encrypted(screen->app) ? "watching, encrypted" : "watching, NOT ENCRYPTED";
    if (model->is_online)
        return app_is_encrypted(screen->app) ? "online, encrypted" : "online, NOT ENCRYPTED";
    return model->was_ever_online         ? "RECONNECTING"
           : screen->start.is_unreachable ? "offline"
                                          : "connecting";
}

static void paint_top_line(Screen *screen) {
    const GameState *game = &screen->model->game;
    const Options *options = &screen->app->options;
    const char *state = link_state(screen);
    Buffer *title = screen_text(screen);
    if (COLS >= WIDE_COLUMNS + (is_in_game(screen) ? 20 : 0))
        buffer_add_text(title, "Tic-tac-toe   ");
    const bool has_game = is_in_game(screen) && game->code[0];
    if (has_game) narrate_terms(title, &game->terms);
    if (has_game && !options->is_local) buffer_printf(title, "   game %s", game->code);
    if (!has_game && !options->is_local) address_describe(title, &options->address);
    paint_format(0, 0, COLS, A_REVERSE, "%*s ", COLS - 1, state);
    paint_text(0, 1, COLS - 4 - (int)strlen(state), A_REVERSE, buffer_text(title));
}

// A message that is longer than a line covers the bottom of the page.
static void paint_message(const char *text, int last_line) {
    const int rows = paint_wrapped((Area){.width = COLS - 2}, 0, A_NORMAL, text);
    const Area area = {last_line + 1 - rows, 1, rows, COLS - 2};
    for (int y = area.y; y <= last_line; y++)
        if (move(y, 0) != ERR) clrtoeol();
    paint_wrapped(area, area.y, A_BOLD, text);
}

// The keys come first, because a small window has no room for the rules as well.
static void paint_help(Screen *screen) {
    const Rules rules = screen->model->game.terms.rules;
    Buffer *text = screen_text(screen);
    buffer_add_text(text, shown_page(screen)->help);
    if (shown_page(screen) == &game_page && variant_of(rules)->explanation)
        buffer_printf(text, "\n\n%s %s", variant_of(rules)->explanation, ULTIMATE_LEGEND);
    paint_centred(screen_body(), buffer_text(text));
}

static void paint(Screen *screen) {
    const bool is_asking = screen->prompt.kind != PROMPT_NONE;
    erase();
    screen->play.grid = (Area){0};
    if (LINES < LEAST_LINES || COLS < LEAST_COLUMNS) {
        buffer_printf(screen_text(screen),
                      "The window is too small. It needs %dx%d, and has %dx%d.", LEAST_COLUMNS,
                      LEAST_LINES, COLS, LINES);
        paint_wrapped((Area){0, 0, LINES, COLS}, 0, A_NORMAL, buffer_text(&screen->text));
    } else {
        paint_top_line(screen);
        if (screen->shows_help) paint_help(screen);
        const char *keys = screen->shows_help ? "Any key\tback" : shown_page(screen)->paint(screen);
        paint_message(screen->message.text, is_asking ? LINES - 3 : LINES - 2);
        if (is_asking)
            prompt_paint(&screen->prompt);
        else
            paint_keys(keys);
    }
    curs_set(is_asking);
    refresh();
}

// Keys are left unread for a moment while an entry or an action awaits its reply, so that a quick
// typist's next key is not refused.
static bool holds_keys(const Screen *screen) {
    const Model *model = screen->model;
    return (model->stage == STAGE_ENTERING || model_awaits(model, ASKED_ACTION)) &&
           model->now_ms < screen->last_press_ms + HOLD_KEYS_MS;
}

static int64_t update(View *view) {
    Screen *screen = CONTAINER_OF(view, Screen, view);
    if (!isatty(STDIN_FILENO)) app_stop(screen->app); // the terminal has hung up
    for (Press press;
         !screen->app->is_done && !holds_keys(screen) && terminal_read(&screen->terminal, &press);)
        on_press(screen, press);
    const Page *page = NULL;
    int64_t deadline_ms = NEVER;
    while (page != shown_page(screen)) { // an update may turn the page
        page = shown_page(screen);
        deadline_ms = page->update ? page->update(screen) : NEVER;
    }
    if (page != &replay_page) study_stop(&screen->play.study);
    if (!screen->app->is_done) paint(screen);
    return holds_keys(screen) ? smaller(deadline_ms, screen->last_press_ms + HOLD_KEYS_MS)
                              : deadline_ms;
}

// Leaving the full screen erases the game from the terminal, so print the last position.
static void print_last_position(Screen *screen) {
    const GameState *game = &screen->model->game;
    if (game->moves.count == 0 || screen->model->choice.kind == CHOICE_REPLAY) return;
    Buffer *text = screen_text(screen);
    if (!screen->app->options.is_local) buffer_printf(text, "Game %s\n", game->code);
    draw_plain(text, &game->board, false);
    if (game->phase == PHASE_OVER) {
        narrate_result(text, game);
        buffer_add_char(text, '\n');
    }
    fputs(buffer_text(text), stdout);
}

static void close_view(View *view) {
    Screen *screen = CONTAINER_OF(view, Screen, view);
    study_stop(&screen->play.study);
    terminal_close(&screen->terminal);
    print_last_position(screen);
    buffer_free(&screen->text);
    free(screen);
}

View *screen_open(App *app, Problem *problem) {
    problem_describe(problem, "Cannot take over the terminal. Try --plain.");
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen) return NULL;
    screen->view = (View){on_notice, update, close_view, .outlasts_game = true};
    screen->app = app;
    screen->model = &app->model;
    screen->model->is_full_screen = true;
    screen->lobby_page = app->options.opens_my_games ? &games_page : &start_page;
    screen->play.cursor = NO_CELL;
    if (!terminal_open(&screen->terminal, app->base)) {
        close_view(&screen->view);
        return NULL;
    }
    paint_init();
    start_init(screen);
    return &screen->view;
}
