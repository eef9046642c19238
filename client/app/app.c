#include "client/app/app.h"

#include <signal.h>

#include "common/os/alarm.h"

void app_stop(App *app) {
    app->is_done = true;
}

void app_fail(App *app, const char *text) {
    if (!app->is_done) buffer_add_text(&app->last_words, text);
    app->is_done = app->has_failed = true;
}

void app_quit(App *app, bool gives_up) {
    Model *model = &app->model;
    // Never give up a game that we have asked to resume but have not seen yet.
    const bool is_returning = model->choice.kind == CHOICE_RESUME && !model->game.code[0] &&
                              (model->stage == STAGE_ENTERING || model->stage == STAGE_QUITTING);
    const bool keeps_seat = is_returning || (!gives_up && model_may_adjourn(model));
    app->is_quitting = true;
    if (model->stage == STAGE_DONE ||
        (keeps_seat && (!model->is_online || model->entry_waits || model->stage == STAGE_QUITTING)))
        app_stop(app);
    else if (keeps_seat)
        model_adjourn(model);
    else if (gives_up)
        model_leave(model);
    else
        model_quit(model);
}

void app_warn(App *app, const char *text) {
    if (app->model.is_full_screen)
        app->view->notice(app->view, NOTICE_NEWS, text);
    else
        fprintf(stderr, "ttt-client: %s\n", text);
}

static void on_notice(void *context, NoticeKind kind, const char *text) {
    App *app = context;
    const Model *model = &app->model;
    if (app->is_done) return;
    if (kind == NOTICE_REFUSED && model->stage == STAGE_IN_GAME)
        app->is_quitting = app->starts_over = false; // model_leave has kept the player in the game
    if (!app_keep_identity(app, kind)) return;
    if (kind == NOTICE_FAILED || kind == NOTICE_FINISHED) {
        buffer_add_text(&app->last_words, text);
        app->has_failed = kind == NOTICE_FAILED;
        app->is_done = app->is_quitting || !app->view->outlasts_game ||
                       (!model->game.code[0] && !model->tournament[0]);
    }
    if (!app->is_done) app->view->notice(app->view, kind, text);
}

static Model *model_now(App *app) {
    app->model.now_ms = monotonic_ms();
    return &app->model;
}

// The full screen has this in its top line. A listing, which scripts read, gets a warning.
static void say_if_encrypted(const App *app) {
    if (!app_is_encrypted(app))
        fputs("The connection is not encrypted.\n", stderr);
    else if (mode_takes_seat(app->options.mode))
        fputs("The connection is encrypted.\n", stderr);
}

static void on_up(void *context) {
    App *app = context;
    const bool is_first = !app->options.is_local && !app->has_met_server;
    Problem remark;
    model_now(app);
    if (is_first && app_ignored_proxy(app)) {
        problem_describe(&remark, "%s is not supported, so this connection is direct.",
                         app_ignored_proxy(app));
        app_warn(app, remark.text);
    }
    if (!app->options.is_local && !app_meet_server(app, &app->link->proved)) return;
    if (is_first && !app->model.is_full_screen) say_if_encrypted(app);
    model_link_up(&app->model);
}

static void on_line(void *app, char *line) {
    trace_lines(((const App *)app)->options.trace, "< ", line);
    model_receive(model_now(app), line);
}

static void on_down(void *app, const char *cause) {
    model_link_down(model_now(app), cause);
}

// Ctrl-C leaves the game. SIGTERM and SIGHUP keep it: the terminal or the machine is going away.
static void on_signal(evutil_socket_t number, short what UNUSED, void *app) {
    model_now(app);
    if (number == SIGINT)
        app_quit(app, false);
    else
        app_stop(app);
}

static bool open_link(App *app, Problem *problem) {
    const LinkEvents events = {app, on_up, on_line, on_down};
    app->model.identity.is_guest = app->options.is_local || app->options.is_guest;
    app->link = app->options.is_local
                    ? link_local(app->base, events, problem)
                    : link_remote(app->base, &app->options.address,
                                  !app->server.fingerprint.text[0] &&
                                      !records_know_address(&app->options.address),
                                  events, problem);
    return app->link != NULL;
}

void app_reconnect(App *app) {
    Problem problem;
    app->link->close(app->link);
    model_forget_link(&app->model);
    if (!open_link(app, &problem)) app_fail(app, problem.text);
}

bool app_go_local(App *app) {
    Problem problem;
    if (app->options.is_local) return true;
    app->link->close(app->link);
    app->options.is_local = true;
    saved_seat_release(&app->seat);
    const bool is_full_screen = app->model.is_full_screen;
    model_free(&app->model);
    app->link = NULL;
    model_init(&app->model, on_notice, app);
    app->model.is_full_screen = is_full_screen;
    if (open_link(app, &problem)) return true;
    app_fail(app, problem.text);
    return false;
}

void app_enter(App *app, const GameChoice *choice) {
    if (choice->name[0]) app_use_name(app, choice->name);
    model_enter(&app->model, choice);
}

// With no address, --resume goes to the server of the latest seat. That seat is looked for again
// once the server has shown who it is.
static bool find_address_to_resume(Options *options, Problem *problem) {
    if (options->mode != MODE_RESUME || options->has_address || options->choice.code[0])
        return true;
    SavedSeat seat = {0};
    const SeatQuery query = {.code =
                                 options->choice.kind == CHOICE_JOIN ? options->choice.key : NULL,
                             .name = options->choice.name};
    if (!saved_seat_find(&seat, query))
        return FAIL(problem, "There is no saved seat that is not in use by a running client.");
    const bool is_clear = options->address.is_clear;
    options->address = seat.record.server.address;
    // A key that is given now goes in the clear only if --no-tls is given now.
    options->address.is_clear =
        !options->address.uses_tls && (is_clear || (options->address.is_clear && !options->key[0]));
    saved_seat_release(&seat);
    return true;
}

static bool start_loop(App *app) {
    static const int signals[COUNT_OF(app->signals)] = {SIGINT, SIGTERM, SIGHUP};
    struct event_config *config = event_config_new();
    if (!config) return false;
    // epoll refuses files and /dev/null, and standard input may be either.
    event_config_require_features(config, EV_FEATURE_FDS);
    app->base = event_base_new_with_config(config);
    event_config_free(config);
    if (!app->base) return false;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (signals[i] == SIGHUP && hang_up_is_ignored()) continue;
        app->signals[i] = evsignal_new(app->base, signals[i], on_signal, app);
        if (!app->signals[i] || evsignal_add(app->signals[i], NULL) != 0) return false;
    }
    app->alarm = evtimer_new(app->base, only_wake, NULL);
    return app->alarm != NULL;
}

// The screen outlasts the game, but a link would go on reconnecting, even after a kick.
static void hang_up(App *app) {
    if (app->link) app->link->close(app->link);
    app->link = NULL;
    model_forget_link(&app->model);
}

static void run_loop(App *app) {
    Model *model = &app->model;
    while (!app->is_done) {
        model_tick(model_now(app));
        const int64_t view_ms = app->is_done ? NEVER : app->view->update(app->view);
        if (model->outgoing.failed) app_fail(app, "out of memory");
        if (app->is_done) return;
        if (model->stage == STAGE_DONE) hang_up(app);
        trace_lines(app->options.trace, "> ", buffer_text(&model->outgoing));
        if (app->link && model->outgoing.length > 0)
            app->link->send(app->link, model->outgoing.data, model->outgoing.length);
        buffer_clear(&model->outgoing);

        const int64_t deadline_ms = smaller(view_ms, model_deadline_ms(model));
        if (deadline_ms != NEVER) alarm_set(app->alarm, deadline_ms - model->now_ms);
        if (event_base_loop(app->base, EVLOOP_ONCE) < 0) app_fail(app, "cannot wait for input");
    }
}

static void release(App *app) {
    if (app->link) app->link->close(app->link);
    for (size_t i = 0; i < COUNT_OF(app->signals); i++)
        if (app->signals[i]) event_free(app->signals[i]);
    if (app->alarm) event_free(app->alarm);
    if (app->base) event_base_free(app->base);
    saved_seat_release(&app->seat);
    model_free(&app->model);
    buffer_free(&app->refused_keys);
    buffer_free(&app->last_words);
}

// Runs one session, then sets `options` up for the next one, with the same server and player.
static int run_once(Options *options, ViewOpener *open_view, bool *starts_over) {
    App app = {.options = *options};
    Problem problem = {"cannot start the event loop"};
    model_init(&app.model, on_notice, &app);
    if (start_loop(&app) && find_address_to_resume(&app.options, &problem) &&
        open_link(&app, &problem)) {
        app.model.identity.is_key_given = options->key[0] && !options->is_local;
        if (app.model.identity.is_key_given) model_log_in(&app.model, options->key);
        app.view = open_view(&app, &problem);
    }
    if (app.view) {
        run_loop(&app);
        app.view->close(app.view);
    } else {
        app_fail(&app, problem.text);
    }
    fflush(stdout);
    if (app.has_failed)
        fprintf(stderr, "ttt-client: %s\n", buffer_text(&app.last_words));
    else if (app.last_words.length > 0)
        puts(buffer_text(&app.last_words));
    else if (model_is_player(&app.model) && saved_seat_exists(&app.seat))
        puts("Your seat is held for a while. To take it back: ttt-client --resume");
    *starts_over = app.starts_over || (options->stays && app.model.stage == STAGE_DONE &&
                                       !app.is_quitting && !app.has_failed);
    Options afresh = {.address = app.options.address,
                      .is_guest = options->is_guest,
                      .forgets_key = app.options.forgets_key,
                      .trace = options->trace,
                      .opens_my_games = app.returns_to_my_games};
    afresh.choice = app.next_game;
    if (app.next_game.settings.rules.n) afresh.mode = MODE_COMPUTER;
    afresh.bookmark = app.options.bookmark;
    if (afresh.bookmark.code[0] && afresh.mode != MODE_COMPUTER) {
        afresh.mode = MODE_REPLAY;
        afresh.choice.kind = CHOICE_REPLAY;
        game_choice_set_code(&afresh.choice, afresh.bookmark.code);
    }
    afresh.is_local = app.next_game.settings.rules.n && app.options.is_local;
    memcpy(afresh.key, app.options.key, sizeof afresh.key);
    memcpy(afresh.choice.name, app.name, sizeof app.name);
    if (!options->stays) *options = afresh;
    options->is_same_server = false;
    release(&app);
    return app.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int app_run(const Options *options, ViewOpener *open_view) {
    Options next = *options;
    if (next.trace_path && !(next.trace = fopen(next.trace_path, "we"))) {
        fprintf(stderr, "ttt-client: --trace %s: %s\n", next.trace_path, strerror(errno));
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_IGN);
    int status = EXIT_SUCCESS;
    for (bool starts_over = true; starts_over;)
        status = run_once(&next, open_view, &starts_over);
    if (next.trace) fclose(next.trace);
    return status;
}
