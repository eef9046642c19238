// Steps through finished rounds: of a game chosen for that, or of the one being played.
#include "client/screen/pages/pages.h"

static GameState *shown_game(const Screen *screen) {
    return screen->play.is_reviewing ? &screen->model->reviewed : &screen->model->game;
}

static bool is_in_round(const Model *model) {
    return model_is_seated(model) && model->game.phase == PHASE_PLAYING;
}

static bool has_ended_on_the_board(const GameState *game) {
    return game->phase == PHASE_OVER && reason_is_on_the_board(game->reason);
}

static const char *own_name(const Screen *screen) {
    const GameState *game = &screen->model->game;
    return game->you == YOU_X || game->you == YOU_O ? game->sides[game->you].name
                                                    : screen->model->identity.name;
}

static void start_study(Screen *screen, bool opens_on_worst) {
    Problem problem;
    if (is_in_round(screen->model) && opponent_is_person(screen->model->game.terms.opponent))
        problem_describe(&screen->message, "No help during a round against a person.");
    else if (!study_start(&screen->play.study, screen->app->base, &problem))
        screen->message = problem;
    screen->play.study.opens_on_worst = opens_on_worst;
}

void replay_open_review(Screen *screen) {
    Replay *replay = &screen->model->replay;
    replay_show(replay, shown_game(screen), replay_latest_loss(replay, own_name(screen)), 0);
    if (screen->model->game.phase == PHASE_OVER) start_study(screen, true);
}

// The player's own worst move, or else the loser's.
static void show_worst_move(Screen *screen) {
    Study *study = &screen->play.study;
    GameState *game = shown_game(screen);
    const Mark loser = study->round.result == STATUS_X_WIN ? MARK_O : MARK_X;
    const Mark mark = strcmp(game->sides[mark_opponent(loser)].name, own_name(screen)) == 0 &&
                              strcmp(game->sides[loser].name, own_name(screen)) != 0
                          ? mark_opponent(loser)
                          : loser;
    int ply = review_worst(&study->round, mark, (Bits){0});
    study->hides_best = ply >= 0;
    study->opens_on_worst = false;
    if (ply < 0) ply = review_worst(&study->round, mark_opponent(mark), (Bits){0});
    if (ply >= 0) replay_show(&screen->model->replay, game, screen->model->replay.index, ply);
}

static void show_next_mistake(Screen *screen) {
    Replay *replay = &screen->model->replay;
    const Study *study = &screen->play.study;
    const int count = study->is_ready ? study->round.moves.count : 0;
    for (int step = 1; step <= count; step++) {
        const int ply = (int)(smaller(replay->shown_moves, count - 1) + step) % count;
        if (!*review_sign(study, ply)) continue;
        if (ply == replay->shown_moves)
            problem_describe(&screen->message, "There is no other mistake.");
        replay_show(replay, shown_game(screen), replay->index, ply);
        return;
    }
    if (count > 0) problem_describe(&screen->message, "No move was a mistake.");
    if (!study->link) start_study(screen, true);
}

// The first press shows the better move, and each further one plays a move of its line.
static void show_better(Screen *screen) {
    Study *study = &screen->play.study;
    const int ply = screen->model->replay.shown_moves;
    if (!study->is_ready || ply >= study->round.moves.count) return;
    if (!study->hides_best)
        study->line_length = (study->line_length + 1) % (study->round.judged[ply].pv.count + 1);
    study->attempt.moves.count = 0;
    study->hides_best = false;
}

static void try_move(Screen *screen, int row, int column) {
    Study *study = &screen->play.study;
    const int ply = screen->model->replay.shown_moves;
    if (!study->is_ready || ply >= study->round.moves.count) return;
    const Question position = review_position(&study->round, ply);
    if (board_check_move(&position.board, row, column) == MOVE_LEGAL)
        study_try(study, ply, row * position.board.rules.n + column);
    else
        problem_describe(&screen->message, "%d,%d cannot be played here.", row, column);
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

// Starts a game against the computer from the shown position, with the player as the side that was
// to move before any side line. Someone who is playing the computer keeps their level. In any other
// game `terms.level` is LEVEL_BEST.
static void play_on(Screen *screen) {
    const GameState *game = shown_game(screen);
    const Replay *replay = &screen->model->replay;
    Bookmark *bookmark = &screen->app->options.bookmark;
    *bookmark = (Bookmark){.index = replay->index, .ply = replay->shown_moves};
    if (!screen->app->options.is_local)
        text_copy(bookmark->code, sizeof bookmark->code, screen->model->game.code);
    screen->app->next_game =
        (GameChoice){.settings = {.rules = game->board.rules,
                                  .opponent = VS_COMPUTER,
                                  .level = screen->model->game.terms.level,
                                  .first = replay->shown_moves % 2 == 0 ? FIRST_ME : FIRST_THEM},
                     .opening = game->moves};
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
        start_study(screen, true);
    else if (letter == 'b')
        show_better(screen);
    else if (letter >= '0' && letter <= '9' && screen->play.study.is_ready)
        prompt_open(&screen->prompt, PROMPT_MOVE, (char[]){(char)letter, '\0'});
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
    Study *study = &screen->play.study;
    const int n = game->board.rules.n;
    const int clicked = key.kind == PRESS_CLICK
                            ? board_cell_at(screen->play.grid, game->board.rules, key.y, key.x)
                            : NO_CELL;
    const bool is_aside = study_side_line(study, replay->shown_moves).count > 0;
    if (key.kind != PRESS_CLICK && (!press_is_text(key) || key.character == 'n')) {
        study_return(study);
        study->opens_on_worst = false;
        study->hides_best &= is_aside && key.kind == PRESS_ESCAPE;
    }
    if (clicked != NO_CELL)
        try_move(screen, clicked / n, clicked % n);
    else if (is_aside && key.kind == PRESS_ESCAPE)
        return true;
    else if (screen->play.is_reviewing &&
             (key.kind == PRESS_ESCAPE || key.character == 'm' || key.character == 'q'))
        screen->play.is_reviewing = false;
    else if (key.kind == PRESS_ESCAPE || key.character == 'm')
        leave_replay(screen);
    else if (key.character == 'q')
        return game_page.press(screen, typed);
    else if (key.kind == PRESS_UP || key.kind == PRESS_PAGE_UP)
        replay_show(replay, game, replay->index - (replay->shown_moves == 0 ? 1 : 0), 0);
    else if (key.kind == PRESS_DOWN || key.kind == PRESS_PAGE_DOWN)
        replay_show(replay, game, replay->index + 1, 0);
    else if (key.kind == PRESS_LEFT || key.kind == PRESS_RIGHT || key.kind == PRESS_ENTER)
        replay_step(replay, game, key.kind != PRESS_LEFT);
    else if (key.kind == PRESS_HOME)
        replay_show(replay, game, 0, 0);
    else if (key.kind == PRESS_END)
        replay_show(replay, game, replay_count(replay) - 1, MAX_CELLS);
    else
        return press_for_study(screen, key.character);
    return true;
}

static void answer(Screen *screen, PromptKind kind, PromptResult result, char *text) {
    int row = 0;
    int column = 0;
    if (kind == PROMPT_MOVE && result == PROMPT_ANSWERED && scan_move(text, &row, &column))
        try_move(screen, row, column);
    else if ((kind == PROMPT_PLAY_ON || kind == PROMPT_LEAVE_TO_PLAY_ON) &&
             result == PROMPT_ANSWERED)
        play_on(screen);
    else
        game_page.answer(screen, kind, result, text);
}

static int64_t update(Screen *screen) {
    Replay *replay = &screen->model->replay;
    GameState *game = shown_game(screen);
    Study *study = &screen->play.study;
    Bookmark *bookmark = &screen->app->options.bookmark;
    if (bookmark->code[0] && screen->app->options.mode == MODE_REPLAY &&
        !screen->app->starts_over) {
        replay_show(replay, game, bookmark->index, 0);
        replay->shown_moves = bookmark->ply;
        *bookmark = (Bookmark){0};
        start_study(screen, false);
    }
    const Moves moves = replay_moves(replay, game->board.rules.n);
    study_update(study, game->board.rules, &moves, replay_result(replay));
    if (study->is_ready && study->opens_on_worst) show_worst_move(screen);
    const Moves line = study_side_line(study, replay->shown_moves);
    replay_show(replay, game, replay->index, replay->shown_moves);
    if (line.count > 0) replay_show_line(game, &line);
    return NEVER;
}

// Paints the list of moves, scrolled so that the move on the board is visible.
static void paint_moves(const Study *study, const Moves *moves, int n, int shown, Area area) {
    enum { COLUMNS_EACH = 10 };
    const int across = area.width / COLUMNS_EACH;
    if (across <= 0) return;
    const int first_row = (int)larger((shown - 1) / across - area.height + 1, 0);
    for (int i = first_row * across; i < moves->count && i / across - first_row < area.height; i++)
        paint_format(
            area.y + i / across - first_row, area.x + i % across * COLUMNS_EACH, COLUMNS_EACH,
            i + 1 == shown ? A_REVERSE
            : i < shown    ? A_NORMAL
                           : A_DIM,
            "%2d. %d,%d%s", i + 1, moves->cells[i] / n, moves->cells[i] % n, review_sign(study, i));
}

static const char *paint(Screen *screen) {
    const Replay *replay = &screen->model->replay;
    const GameState *game = shown_game(screen);
    const Moves moves = replay_moves(replay, game->board.rules.n);
    Area rest = table_paint(screen, game, NO_CELL, NO_CELL);
    Buffer *text = screen_text(screen);
    buffer_printf(text, "Round %u of %u, %smove %d of %d. ", game->round, replay_last_round(replay),
                  screen->play.study.link ? "after " : "", replay->shown_moves, moves.count);
    if (game->phase == PHASE_OVER) narrate_result(text, game);
    if (replay_last_round(replay) > replay_count(replay))
        buffer_printf(text, " Only the last %zu rounds are here.", replay_count(replay));
    table_paint_text(&rest, A_BOLD, buffer_text(text));
    if (screen->play.study.link) review_paint(screen, &rest);
    paint_moves(&screen->play.study, &moves, game->board.rules.n, replay->shown_moves, rest);
    return screen->play.study.link
               ? "b\tbetter\nn\tnext mistake\n?\thelp\nLeft/Right\tstep\np\tplay from "
                 "here\nEsc\tback"
               : "Left/Right\tstep\ne\treview\n?\thelp\np\tplay from "
                 "here\nUp/Down\tround\nEsc\tback";
}

const Page replay_page = {
    .help = "Left, Right  one move back or on\n"
            "Up, Down     another round\n"
            "Home, End    the series' start, end\n"
            "e            review, on or off\n"
            "n            the next mistake\n"
            "1,2 Enter    try that move instead\n"
            "b            the better move, and line\n"
            "p            play from here\n"
            "Esc, m       leave the replay\n\n"
            "?! inaccuracy  ? mistake  ?? blunder\nOn the board, ! is the better move.",
    .press = press,
    .answer = answer,
    .update = update,
    .paint = paint};
