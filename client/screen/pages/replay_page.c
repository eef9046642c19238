// Steps through finished rounds: of a game chosen for that, or of the one being played.
#include "client/model/narration.h"
#include "client/screen/pages/pages.h"
#include "client/screen/widgets/board_paint.h"
#include "common/rules/phrases.h"

static GameState *shown_game(const Screen *screen) {
    return screen->play.is_reviewing ? &screen->model->reviewed : &screen->model->game;
}

static bool is_in_round(const Model *model) {
    return model_is_seated(model) && model->game.phase == PHASE_PLAYING;
}

static bool has_ended_on_the_board(const GameState *game) {
    return game->phase == PHASE_OVER && reason_is_on_the_board(game->reason);
}

void replay_start_study(Screen *screen) {
    Problem problem;
    if (is_in_round(screen->model) && opponent_is_person(screen->model->game.terms.opponent))
        problem_describe(&screen->message, "No help during a round against a person.");
    else if (!study_start(&screen->play.study, screen->app->base, &problem))
        screen->message = problem;
}

static void show_next_mistake(Screen *screen) {
    Replay *replay = &screen->model->replay;
    const int ply = review_next_mistake(&screen->play.study.review, replay->shown_moves);
    if (!screen->play.study.link)
        replay_start_study(screen);
    else if (ply >= 0)
        replay_show_move(replay, shown_game(screen), ply);
    else {
        review_describe_progress(&screen->play.study.review, screen_text(screen));
        problem_describe(&screen->message, "%s", buffer_text(&screen->text));
    }
}

static void ask_to_play_on(Screen *screen) {
    const Model *model = screen->model;
    const GameState *game = shown_game(screen);
    if (has_ended_on_the_board(game))
        problem_describe(&screen->message, "The round is over here. Step back first.");
    else if (is_in_round(model))
        problem_describe(&screen->message, "Finish your round first.");
    else
        prompt_open(&screen->prompt,
                    model_is_seated(model) && !model_may_adjourn(model) ? PROMPT_LEAVE_TO_PLAY_ON
                                                                        : PROMPT_PLAY_ON,
                    "p");
}

// Starts a game against the computer from the shown position, with the player as the side to move.
// Someone who is playing the computer keeps their level. In any other game `terms.level` is
// LEVEL_BEST.
static void play_on(Screen *screen) {
    const GameState *game = shown_game(screen);
    screen->app->next_game =
        (GameChoice){.settings = {.rules = game->board->rules,
                                  .opponent = VS_COMPUTER,
                                  .level = screen->model->game.terms.level,
                                  .first = game->move_count % 2 == 0 ? FIRST_ME : FIRST_THEM},
                     .opening = game_state_moves(game)};
    screen->app->starts_over = true;
    app_quit(screen->app, false);
}

// Goes back to the page that the replay was chosen on.
static void leave_replay(Screen *screen) {
    screen->app->starts_over = true;
    screen->app->returns_to_my_games = screen->lobby_page == &games_page;
    app_quit(screen->app, true);
}

static bool press_for_study(Screen *screen, int32_t letter) {
    if (letter == 'e' && screen->play.study.link)
        study_stop(&screen->play.study);
    else if (letter == 'e')
        replay_start_study(screen);
    else if (letter == 'n')
        show_next_mistake(screen);
    else if (letter == 'p')
        ask_to_play_on(screen);
    else
        return false;
    return true;
}

static bool press(Screen *screen, Press typed) {
    const Press key = press_as_command(typed);
    Replay *replay = &screen->model->replay;
    GameState *game = shown_game(screen);
    if (screen->play.is_reviewing &&
        (key.kind == PRESS_ESCAPE || key.character == 'm' || key.character == 'q'))
        screen->play.is_reviewing = false;
    else if (key.kind == PRESS_ESCAPE || key.character == 'm')
        leave_replay(screen);
    else if (key.character == 'q')
        return game_page.press(screen, typed);
    else if (key.kind == PRESS_UP || key.kind == PRESS_PAGE_UP)
        replay_show_round(replay, game, replay->index - (replay->shown_moves == 0 ? 1 : 0));
    else if (key.kind == PRESS_DOWN || key.kind == PRESS_PAGE_DOWN)
        replay_show_round(replay, game, replay->index + 1);
    else if (key.kind == PRESS_LEFT || key.kind == PRESS_RIGHT || key.kind == PRESS_ENTER)
        replay_step(replay, game, key.kind != PRESS_LEFT);
    else if (key.kind == PRESS_HOME)
        replay_show_round(replay, game, 0);
    else if (key.kind == PRESS_END)
        replay_show_end(replay, game);
    else
        return press_for_study(screen, key.character);
    return true;
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    if ((kind == PROMPT_PLAY_ON || kind == PROMPT_LEAVE_TO_PLAY_ON) && result == PROMPT_ANSWERED)
        play_on(screen);
    else
        game_page.answer(screen, kind, result, text);
}

static int64_t update(Screen *screen) {
    const GameState *game = shown_game(screen);
    const Moves moves = replay_moves(&screen->model->replay, game->board->rules.n);
    study_update(&screen->play.study, game->board, &moves, game->move_count);
    return NO_DEADLINE;
}

// If there are many mistakes, those from the shown position on come first.
static void paint_review(Screen *screen, const GameState *game, Area *rest) {
    const Review *review = &screen->play.study.review;
    const int shown = game->move_count;
    const Outcome *cells = review_cells(review, shown);
    const bool has_cells = cells && !has_ended_on_the_board(game);
    if (has_cells)
        board_paint_outcomes(screen->play.grid, game->board, cells, shown % 2 ? MARK_O : MARK_X,
                             review->findings[shown].best);
    const int first = review_next_mistake(review, shown - 1);
    for (int ply = first, count = 0; ply >= 0 && count < 3 && (count == 0 || ply != first);
         count++) {
        review_describe_mistake(review, ply, paint_has_unicode() ? "→" : "->", screen_text(screen));
        table_paint_text(rest, ply == shown ? A_REVERSE : A_BOLD, buffer_text(&screen->text));
        ply = review_next_mistake(review, ply);
    }
    review_describe_position(review, shown, screen_text(screen));
    table_paint_text(rest, A_NORMAL, buffer_text(&screen->text));
    review_describe_progress(review, screen_text(screen));
    table_paint_text(rest, A_NORMAL, buffer_text(&screen->text));
    if (has_cells && rest->height > 3) table_paint_text(rest, A_DIM, OUTCOME_SIGN_LEGEND);
}

// Paints the list of moves, scrolled so that the move on the board is visible.
static void paint_moves(const Study *study, const Moves *moves, int n, int shown, Area area) {
    enum { COLUMNS_EACH = 10 };
    const int across = area.width / COLUMNS_EACH;
    if (across <= 0) return;
    const int first_row = (int)larger((shown - 1) / across - area.height + 1, 0);
    for (int i = first_row * across; i < moves->count && i / across - first_row < area.height; i++)
        paint_format(area.y + i / across - first_row, area.x + i % across * COLUMNS_EACH,
                     COLUMNS_EACH,
                     i + 1 == shown ? A_REVERSE
                     : i < shown    ? A_NORMAL
                                    : A_DIM,
                     "%2d. %d,%d%s", i + 1, moves->cells[i] / n, moves->cells[i] % n,
                     study->link && review_is_mistake(&study->review, i) ? "??" : "");
}

static const char *const *paint(Screen *screen) {
    static const char *keys[] = {"Left/Right",     "step",    "",      "",    "?",    "help", "p",
                                 "play from here", "Up/Down", "round", "Esc", "back", NULL};
    keys[2] = screen->play.study.link ? "n" : "e";
    keys[3] = screen->play.study.link ? "next mistake" : "review";
    const Replay *replay = &screen->model->replay;
    const GameState *game = shown_game(screen);
    const Moves moves = replay_moves(replay, game->board->rules.n);
    Area rest = table_paint(screen, game, NO_CELL, NO_CELL);
    Buffer *text = screen_text(screen);
    buffer_printf(text, "Round %u of %u, move %d of %d. ", game->round, replay_last_round(replay),
                  game->move_count, moves.count);
    if (game->phase == PHASE_OVER) narrate_result(text, game);
    if (replay_lacks_rounds(replay))
        buffer_printf(text, " Only the last %zu rounds are here.", replay_count(replay));
    table_paint_text(&rest, A_BOLD, buffer_text(text));
    if (screen->play.study.link) paint_review(screen, game, &rest);
    paint_moves(&screen->play.study, &moves, game->board->rules.n, game->move_count, rest);
    return keys;
}

const Page replay_page = {
    .help =
        "Left, Right  one move back or on\n"
        "Up, Down     another round\n"
        "Home, End    the series' start, end\n"
        "e            review, on or off\n"
        "n            the next mistake\n"
        "p            play from here\n"
        "Esc, m       leave the replay\n\n?? marks a mistake. On the board, " OUTCOME_SIGN_LEGEND
        ".",
    .press = press,
    .answer = answer,
    .update = update,
    .paint = paint};
