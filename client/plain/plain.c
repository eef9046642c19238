// Runs the dialogue: at each stage, shows the prompt and takes as many lines as are due.
#include "client/plain/plain.h"

static void on_notice(View *view, NoticeKind kind, const char *text) {
    Plain *plain = CONTAINER_OF(view, Plain, view);
    App *app = plain->app;
    const bool was_offered_seat =
        plain->model->choice.kind == CHOICE_RESUME && app->options.mode != MODE_RESUME;
    if (kind == NOTICE_UNREACHABLE) {
        buffer_clear(&plain->text);
        app_describe_unreachable(app, &plain->text, text);
        app_fail(app, buffer_text(&plain->text));
    } else if ((kind == NOTICE_NOT_ENTERED && !was_offered_seat) ||
               (kind == NOTICE_REFUSED &&
                (app->options.mode == MODE_STANDINGS || app->options.mode == MODE_HISTORY))) {
        app_fail(app, text);
    } else if (kind == NOTICE_LISTED && plain->model->table.kind == TABLE_STANDINGS) {
        print_standings(plain);
        if (app->options.mode == MODE_STANDINGS) app_stop(app);
    } else if (kind == NOTICE_LISTED && model_waits_for_stranger(plain->model)) {
        print_others_waiting(plain);
    } else if (kind == NOTICE_WAITING) {
        plain->must_tell_of_wait = true;
    } else if (kind != NOTICE_IDENTIFIED &&
               (kind != NOTICE_LISTED || app->options.mode == MODE_LIST)) {
        print_notice(plain, kind, text);
        if (kind == NOTICE_LISTED) app_stop(app);
    }
}

// Each step function returns true if it made progress, and so should be called again.

static bool step_in_lobby(Plain *plain) {
    Model *model = plain->model;
    if (!model->was_ever_online) return false; // ask nothing until a server has answered
    if (plain->app->options.mode == MODE_LIST) {
        model_ask_list(model);
        return false;
    }
    if (plain->app->options.mode == MODE_STANDINGS) {
        model_ask_standings(model, plain->choice.key);
        return false;
    }
    if (plain->app->options.mode == MODE_HISTORY) {
        if (!model->table.is_complete) model_ask_table(model, TABLE_SERIES, (Rules){0});
        if (model->table.is_complete) print_series(plain);
        if (model->table.is_complete) app_stop(plain->app);
        return false;
    }
    const char *prompt = interview_prompt(plain);
    if (!prompt) {
        app_enter(plain->app, &plain->choice);
        return true;
    }
    const bool was_asked = plain->console.prompt[0] != '\0';
    const char *line = console_peek(&plain->console);
    const bool is_blank =
        was_asked && !line && !plain->console.prompt[0] && !console_has_ended(&plain->console);
    if (is_blank && interview_take_default(plain)) return true;
    if (!line || !plain->console.is_terminal) console_prompt(&plain->console, prompt);
    if (line) interview_answer(plain, line);
    if (!line && console_has_ended(&plain->console)) model_quit(model);
    return line != NULL;
}

// At a terminal, Enter shows the next move. Otherwise the whole replay is printed at once.
static bool step_in_replay(Plain *plain) {
    Model *model = plain->model;
    Console *console = &plain->console;
    if (console->prompt[0]) {
        const char *line = console_peek(console);
        if (line || console_has_ended(console)) {
            if (line) console_take(console);
            model_quit(model);
        }
        if (console->prompt[0] || line) return false;
    }
    print_replay_step(plain);
    if (!replay_step(&model->replay, &model->game, true))
        model_quit(model);
    else if (console->is_terminal)
        console_prompt(console, "Enter for the next move, or quit: ");
    return true;
}

// After the input ends, a piped watcher stays to the end, and a player awaits the computer's reply.
static bool waits_past_end_of_input(const Plain *plain) {
    const GameState *game = &plain->model->game;
    if (!model_is_player(plain->model)) return !plain->console.is_terminal;
    const bool is_answer_due =
        game->phase == PHASE_WAITING || game->offer != OFFER_NONE || !turns_prompt(plain);
    return game->terms.opponent == VS_COMPUTER && is_answer_due;
}

static bool step_in_game(Plain *plain) {
    Model *model = plain->model;
    Console *console = &plain->console;
    if (plain->must_tell_of_wait && model->game.phase == PHASE_WAITING) print_wait(plain);
    plain->must_tell_of_wait = false;

    const char *line = console_peek(console);
    // Someone who gives up on a dead link should not have to wait for it.
    if (model_is_busy(model) && (model->is_online || !console->is_terminal)) return false;
    const char *prompt = model_is_busy(model) ? NULL : turns_prompt(plain);
    if (prompt && (!line || !console->is_terminal)) console_prompt(console, prompt);
    if (line) return turns_answer(plain, line);
    if (console_has_ended(console) && !waits_past_end_of_input(plain)) model_quit(model);
    return false;
}

static bool step(Plain *plain) {
    const Model *model = plain->model;
    if (console_is_hung_up(&plain->console)) app_stop(plain->app);
    if (plain->app->is_done) return false;
    if (model->stage == STAGE_LOBBY) return step_in_lobby(plain);
    if (model->stage != STAGE_IN_GAME) return false;
    return model->choice.kind == CHOICE_REPLAY ? step_in_replay(plain) : step_in_game(plain);
}

static int64_t update(View *view) {
    Plain *plain = CONTAINER_OF(view, Plain, view);
    while (step(plain)) {
    }
    // Nobody is reading any more, as after `| head`.
    const bool is_unread = fflush(stdout) != 0 && !console_is_hung_up(&plain->console);
    if (is_unread && plain->model->stage != STAGE_QUITTING) model_quit(plain->model);
    return NEVER;
}

static void close_view(View *view) {
    Plain *plain = CONTAINER_OF(view, Plain, view);
    console_close(&plain->console);
    buffer_free(&plain->text);
    free(plain);
}

View *plain_open(App *app, Problem *problem) {
    problem_describe(problem, "out of memory");
    Plain *plain = calloc(1, sizeof *plain);
    if (!plain) return NULL;
    plain->view = (View){on_notice, update, close_view, .outlasts_game = false};
    plain->app = app;
    plain->model = &app->model;
    plain->console.lines.encoding = app->options.encoding;
    plain->choice = app->options.choice;
    if (!console_open(&plain->console, app->base)) {
        close_view(&plain->view);
        return NULL;
    }
    if (plain->console.is_terminal) saved_name_read(plain->saved_name);
    if (saved_name_is_in_use(plain->saved_name)) plain->saved_name[0] = '\0';
    return &plain->view;
}
