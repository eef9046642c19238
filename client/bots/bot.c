#include "client/app/app.h"

#include "client/model/narration.h"
#include "common/programs/program.h"

enum {
    SILENCE_MS = 2000, // how long to wait beyond twice the time for a move
    START_MS = 30000,
};

typedef struct {
    View view;
    App *app;
    Model *model;
    Buffer text;
    Program program;
    Moves seen; // the moves of this round that the program knows of
    bool has_warned;
    Problem failure; // why it cannot play at all, if so
    uint64_t seed;
    int finished_rounds;
    bool has_offered_draw;
} Bot;

static void stop_program(Bot *bot) {
    program_close(&bot->program);
    bot->seen.count = 0;
}

static bool is_position_asked(const Bot *bot) {
    const GameState *game = &bot->model->game;
    return game->moves.count == bot->seen.count &&
           memcmp(game->moves.cells, bot->seen.cells, bot->seen.count) == 0;
}

static void print_result(Bot *bot, const char *result) {
    const GameState *game = &bot->model->game;
    draw_plain(&bot->text, &game->board, false);
    buffer_printf(&bot->text, "%s\nScore: ", result);
    narrate_score(&bot->text, game);
}

static void on_notice(View *view, NoticeKind kind, const char *text) {
    Bot *bot = CONTAINER_OF(view, Bot, view);
    if (kind == NOTICE_WAITING && !opponent_is_person(bot->model->game.terms.opponent)) return;
    buffer_clear(&bot->text);
    // The position may have changed under a program that is thinking.
    if (kind == NOTICE_CAUGHT_UP && bot->program.state == PROGRAM_THINKING &&
        !is_position_asked(bot))
        stop_program(bot);
    if (kind == NOTICE_STARTED || kind == NOTICE_ENDED) {
        stop_program(bot);
        bot->has_offered_draw = false;
        if (kind == NOTICE_ENDED) bot->finished_rounds++;
    }
    if (kind == NOTICE_UNREACHABLE) app_describe_unreachable(bot->app, &bot->text, text);
    if (kind == NOTICE_WAITING && model_invites(bot->model))
        app_describe_invitation(bot->app, &bot->text);
    if (kind == NOTICE_ENDED)
        print_result(bot, text);
    else if (kind != NOTICE_MOVED && kind != NOTICE_UNREACHABLE)
        buffer_add_text(&bot->text, text);
    if (kind == NOTICE_UNREACHABLE || kind == NOTICE_NOT_ENTERED)
        app_fail(bot->app, buffer_text(&bot->text));
    else if (bot->text.length > 0)
        puts(buffer_text(&bot->text));
}

static void give_up(Bot *bot) {
    const Program *program = &bot->program;
    const char *noun = program->config.spec.kind == KIND_GOMOCUP ? "brain" : "program";
    fflush(stdout);
    if (program->fault == FAULT_NO_START || program->fault == FAULT_NONE) {
        problem_describe(&bot->failure, "The %s %s.", noun, program->why.text);
        app_quit(bot->app, true);
    } else {
        fprintf(stderr, "ttt-client: The %s %s, so it resigns this round.%s\n", noun,
                program->why.text,
                program->fault == FAULT_TOO_SLOW && !program->has_answered
                    ? " Does it flush its output?"
                    : "");
        model_act(bot->model, ACTION_RESIGN, 0, 0);
    }
    stop_program(bot);
}

// Returns false if this kind of program cannot play this game.
static bool ask_for_move(Bot *bot) {
    const GameState *game = &bot->model->game;
    const Moves moves = game->moves;
    Problem warning;
    if (!program_kind_suits(bot->program.config.spec.kind, game->terms.rules,
                            game->opening_length > 0, &warning)) {
        bot->failure = warning;
        return false;
    }
    if (warning.text[0] && !bot->has_warned) fprintf(stderr, "ttt-client: %s\n", warning.text);
    bot->has_warned = true;
    // After a takeback, or at one keyboard, it must be told the position afresh.
    if (moves.count != bot->seen.count + 1 ||
        memcmp(moves.cells, bot->seen.cells, bot->seen.count) != 0)
        stop_program(bot);
    program_ask(&bot->program,
                &(Turn){&game->board, moves, bot->app->options.move_ms,
                        (int64_t)game->terms.clock.base_s * 1000,
                        game_state_time_left_ms(game, game->turn, bot->model->now_ms),
                        bot->seed + game->round});
    bot->seen = moves;
    return true;
}

static void play_turn(Bot *bot) {
    const int n = bot->model->game.board.rules.n;
    if (bot->program.state != PROGRAM_THINKING && !ask_for_move(bot)) {
        app_quit(bot->app, true);
        return;
    }
    const ProgramState state = program_poll(&bot->program);
    if (state == PROGRAM_FAILED) give_up(bot);
    if (state != PROGRAM_MOVED) return;
    bot->seen.cells[bot->seen.count++] = (uint8_t)bot->program.cell;
    model_act(bot->model, ACTION_MOVE, bot->program.cell / n, bot->program.cell % n);
}

// Unless --rounds says how many, it plays the computer once, and a person as often as they ask.
static void go_on_after_round(Bot *bot) {
    Model *model = bot->model;
    const GameState *game = &model->game;
    int rounds = bot->app->options.rounds;
    if (rounds == 0 && !opponent_is_person(game->terms.opponent)) rounds = 1;
    if (rounds > 0 && bot->finished_rounds >= rounds) {
        bot->app->starts_over = bot->app->options.stays;
        app_quit(bot->app, true);
    } else if (!game_state_has_offer(game, OFFER_AGAIN, true) &&
               (rounds > 0 || game_state_has_offer(game, OFFER_AGAIN, false))) {
        model_act(model, ACTION_AGAIN, 0, 0);
    }
}

static void take_part(Bot *bot) {
    Model *model = bot->model;
    const GameState *game = &model->game;
    if (game->phase == PHASE_OVER && !model->tournament[0]) {
        go_on_after_round(bot);
    } else if (game->is_dead && game->phase == PHASE_PLAYING && !bot->has_offered_draw) {
        bot->has_offered_draw = true;
        model_act(model, ACTION_DRAW, 0, 0);
    } else if (game_state_is_your_turn(game)) {
        play_turn(bot);
    }
}

static int64_t update(View *view) {
    Bot *bot = CONTAINER_OF(view, Bot, view);
    Model *model = bot->model;
    if (model->stage == STAGE_LOBBY && model->was_ever_online) {
        GameChoice choice = bot->app->options.choice;
        const ProgramSpec *spec = &bot->program.config.spec;
        if (!choice.name[0] && !model->identity.is_key_given)
            text_copy(choice.name, sizeof choice.name,
                      spec->name                   ? spec->name
                      : spec->kind == KIND_GOMOCUP ? "Brain"
                                                   : "Bot");
        saved_seat_release(&bot->app->seat);
        app_enter(bot->app, &choice);
    }
    if (model->stage == STAGE_IN_GAME && model->is_online && !model_is_busy(model)) take_part(bot);
    fflush(stdout);
    return NEVER;
}

static void close_view(View *view) {
    Bot *bot = CONTAINER_OF(view, Bot, view);
    stop_program(bot);
    if (bot->failure.text[0]) {
        buffer_clear(&bot->app->last_words);
        buffer_add_text(&bot->app->last_words, bot->failure.text);
        bot->app->has_failed = true;
    }
    buffer_free(&bot->text);
    free(bot);
}

View *bot_open(App *app, Problem *problem) {
    problem_describe(problem, "out of memory");
    Bot *bot = malloc(sizeof *bot);
    if (!bot) return NULL;
    *bot = (Bot){.view = {on_notice, update, close_view, .outlasts_game = false},
                 .app = app,
                 .model = &app->model,
                 .program.config = {.spec = app->options.bot,
                                    .base = app->base,
                                    .answer_ms = 2 * (int64_t)app->options.move_ms + SILENCE_MS,
                                    .start_ms = START_MS}};
    bot->seed = app->options.choice.settings.seed;
    if (!app->options.choice.settings.has_seed) random_bytes(&bot->seed, sizeof bot->seed);
    children_write_lines_at_once();
    return &bot->view;
}
