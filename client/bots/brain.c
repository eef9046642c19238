// Each round gets a process of its own, so a crash costs one round, and no program needs RESTART.
#include "client/bots/brain.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/bots/gomocup.h"
#include "client/model/narration.h"
#include "common/rules/drawing.h"
#include "common/util/text.h"

enum { SILENCE_MS = 2000 }; // how long to wait beyond twice the time for a move

typedef struct {
    View view;
    App *app;
    Model *model;
    Buffer text;
    Gomocup program;
    Moves seen;        // the moves of this round that the program knows of
    int64_t answer_ms; // when its move is due; NO_DEADLINE unless it is thinking
    int finished_rounds;
    bool has_offered_draw;
} Brain;

static void stop_program(Brain *brain) {
    gomocup_stop(&brain->program);
    brain->seen.count = 0;
    brain->answer_ms = NO_DEADLINE;
}

static void print_result(Brain *brain, const char *result) {
    const GameState *game = &brain->model->game;
    draw_plain(&brain->text, game->board);
    buffer_printf(&brain->text, "%s\nScore: ", result);
    narrate_score(&brain->text, game);
}

static void on_notice(View *view, NoticeKind kind, const char *text) {
    Brain *brain = CONTAINER_OF(view, Brain, view);
    if (kind == NOTICE_WAITING && !opponent_is_person(brain->model->game.terms.opponent)) return;
    buffer_clear(&brain->text);
    if (kind == NOTICE_STARTED || kind == NOTICE_ENDED) {
        stop_program(brain);
        brain->has_offered_draw = false;
        if (kind == NOTICE_ENDED) brain->finished_rounds++;
    }
    if (kind == NOTICE_UNREACHABLE) app_describe_unreachable(brain->app, &brain->text, text);
    if (kind == NOTICE_WAITING && model_invites(brain->model))
        app_describe_invitation(brain->app, &brain->text);
    if (kind == NOTICE_ENDED)
        print_result(brain, text);
    else if (kind != NOTICE_MOVED && kind != NOTICE_UNREACHABLE)
        buffer_add_text(&brain->text, text);
    if (kind == NOTICE_UNREACHABLE || kind == NOTICE_NOT_ENTERED)
        app_fail(brain->app, buffer_text(&brain->text));
    else if (brain->text.length > 0)
        puts(buffer_text(&brain->text));
}

static void give_up(Brain *brain, const Problem *problem) {
    fflush(stdout);
    fprintf(stderr, "ttt-client: The brain %s, so it resigns this round.\n", problem->text);
    stop_program(brain);
    model_act(brain->model, ACTION_RESIGN, 0, 0);
}

static bool ask_for_move(Brain *brain, Problem *problem) {
    const Options *options = &brain->app->options;
    const GameState *game = &brain->model->game;
    const Moves moves = game_state_moves(game);
    // After a takeback, or at one keyboard, it must be told the position afresh.
    if (moves.count != brain->seen.count + 1 ||
        memcmp(moves.cells, brain->seen.cells, brain->seen.count) != 0)
        stop_program(brain);
    if (!brain->program.pid && !gomocup_start(&brain->program, brain->app->base, options->brain,
                                              game->board->rules.n, game->board->rules.k, problem))
        return false;
    gomocup_ask(&brain->program, &moves,
                (TimeLimits){options->move_ms, (int64_t)game->terms.clock.base_s * 1000,
                             game_state_time_left_ms(game, game->turn, brain->model->now_ms)});
    brain->seen = moves;
    brain->answer_ms = brain->model->now_ms + 2 * (int64_t)options->move_ms + SILENCE_MS;
    return true;
}

// False if the program has failed.
static bool play_turn(Brain *brain, Problem *problem) {
    const Board *board = brain->model->game.board;
    int cell = NO_CELL;
    if (brain->answer_ms == NO_DEADLINE && !ask_for_move(brain, problem)) return false;
    const GomocupResult result = gomocup_poll(&brain->program, &cell, problem);
    if (result == GOMOCUP_THINKS && brain->model->now_ms >= brain->answer_ms)
        return FAIL(problem, "was silent for %.1f seconds",
                    (2 * brain->app->options.move_ms + SILENCE_MS) / 1000.0);
    if (result != GOMOCUP_MOVES) return result == GOMOCUP_THINKS;
    if (board_check_move(board, cell / board->rules.n, cell % board->rules.n) != MOVE_LEGAL)
        return FAIL(problem, "played x=%d, y=%d, which is taken", cell % board->rules.n,
                    cell / board->rules.n);
    brain->seen.cells[brain->seen.count++] = (uint8_t)cell;
    brain->answer_ms = NO_DEADLINE;
    model_act(brain->model, ACTION_MOVE, cell / board->rules.n, cell % board->rules.n);
    return true;
}

// Unless --rounds says how many, it plays the computer once, and a person as often as they ask.
static void go_on_after_round(Brain *brain) {
    Model *model = brain->model;
    const GameState *game = &model->game;
    int rounds = brain->app->options.rounds;
    if (rounds == 0 && !opponent_is_person(game->terms.opponent)) rounds = 1;
    if (rounds > 0 && brain->finished_rounds >= rounds)
        app_quit(brain->app, true);
    else if (!game_state_has_offer(game, OFFER_AGAIN, true) &&
             (rounds > 0 || game_state_has_offer(game, OFFER_AGAIN, false)))
        model_act(model, ACTION_AGAIN, 0, 0);
}

static void take_part(Brain *brain) {
    Model *model = brain->model;
    const GameState *game = &model->game;
    Problem problem;
    if (game->phase == PHASE_OVER && !model->tournament[0]) {
        go_on_after_round(brain);
    } else if (game->is_dead && game->phase == PHASE_PLAYING && !brain->has_offered_draw) {
        brain->has_offered_draw = true;
        model_act(model, ACTION_DRAW, 0, 0);
    } else if (game_state_is_your_turn(game) && !play_turn(brain, &problem)) {
        give_up(brain, &problem);
    }
}

static int64_t update(View *view) {
    Brain *brain = CONTAINER_OF(view, Brain, view);
    Model *model = brain->model;
    if (model->stage == STAGE_LOBBY && model->was_ever_online) {
        GameChoice choice = brain->app->options.choice;
        if (!choice.name[0] && !model->identity.is_key_given)
            text_copy(choice.name, sizeof choice.name, "Brain");
        saved_seat_release(&brain->app->seat);
        app_enter(brain->app, &choice);
    }
    const bool may_act = model->stage == STAGE_IN_GAME && model->is_online && !model_is_busy(model);
    if (may_act) take_part(brain);
    fflush(stdout);
    return may_act && game_state_is_your_turn(&model->game) ? brain->answer_ms : NO_DEADLINE;
}

static void close_view(View *view) {
    Brain *brain = CONTAINER_OF(view, Brain, view);
    stop_program(brain);
    buffer_free(&brain->text);
    free(brain);
}

View *brain_open(App *app, Problem *problem) {
    problem_describe(problem, "out of memory");
    Brain *brain = malloc(sizeof *brain);
    if (!brain) return NULL;
    *brain = (Brain){.view = {on_notice, update, close_view, .outlasts_game = false},
                     .app = app,
                     .model = &app->model,
                     .answer_ms = NO_DEADLINE};
    return &brain->view;
}
