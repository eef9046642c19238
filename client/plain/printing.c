// What the plain view prints of each thing that happens.
#include "client/model/narration.h"
#include "client/plain/plain.h"

static Buffer *start_text(Plain *plain) {
    buffer_clear(&plain->text);
    return &plain->text;
}

static void say_text(Plain *plain) {
    console_say(&plain->console, "%s", buffer_text(&plain->text));
}

static void add_clocks(Buffer *out, const Model *model) {
    for (Mark mark = MARK_X; mark <= MARK_O; mark++) {
        buffer_printf(out, mark == MARK_X ? "Time left: %s " : ", %s ",
                      model->game.sides[mark].name);
        narrate_clock(out, game_state_time_left_ms(&model->game, mark, model->now_ms));
    }
    buffer_add_char(out, '\n');
}

static void print_board(Plain *plain) {
    const GameState *game = &plain->model->game;
    Buffer *out = start_text(plain);
    draw_plain(out, &game->board, game->turn != MARK_NONE);
    if (game->turn != MARK_NONE) {
        if (game->terms.clock.base_s > 0) add_clocks(out, plain->model);
        if (game->is_dead && game->you != YOU_NONE && !plain->has_suggested_draw)
            buffer_add_text(out, "Nobody can win any more. Type draw to offer a draw.\n");
        if (!game_state_is_your_turn(game))
            buffer_printf(out, "Waiting for %s (%s)...\n", game->sides[game->turn].name,
                          mark_words[game->turn]);
    }
    plain->has_suggested_draw = game->is_dead;
    say_text(plain);
}

static void print_score(Plain *plain) {
    buffer_add_text(start_text(plain), "Score: ");
    narrate_score(&plain->text, &plain->model->game);
    say_text(plain);
}

static void print_ratings(Plain *plain) {
    narrate_ratings(start_text(plain), &plain->model->game);
    say_text(plain);
}

static void print_games(Plain *plain) {
    const GameList *list = &plain->model->list;
    Buffer *out = start_text(plain);
    for (size_t i = 0; i < list->count; i++) {
        const ListedGame *game = &list->games[i];
        buffer_printf(out, "%s  %s  ", game->code,
                      game->kind == LISTED_WAITING ? "waiting" : "playing");
        narrate_terms(out, &game->terms);
        buffer_printf(out, "  %s%s\n", game->players, game->score);
    }
    if (list->count == 0) buffer_add_text(out, "There are no public games.");
    say_text(plain);
}

void print_notice(Plain *plain, NoticeKind kind, const char *text) {
    const GameState *game = &plain->model->game;
    const bool is_new_table = kind == NOTICE_STARTED || kind == NOTICE_CAUGHT_UP;
    if (is_new_table && !plain->has_explained && game->you != YOU_NONE) {
        if (!plain->app->options.is_local) console_say(&plain->console, "Game %s.", game->code);
        console_say(&plain->console, "Type a move as row,column, or help.");
        const char *explanation = variant_of(game->terms.rules)->explanation;
        if (explanation) {
            text_add_wrapped(start_text(plain), explanation);
            say_text(plain);
        }
        plain->has_explained = true;
    }
    console_say(&plain->console, "%s", text);
    if (is_new_table && game->phase != PHASE_OVER) print_ratings(plain);
    if (is_new_table || kind == NOTICE_MOVED) print_board(plain);
    if (kind == NOTICE_ENDED) print_score(plain);
    if (kind == NOTICE_ENDED) print_ratings(plain);
    if (kind == NOTICE_ENDED && plain->console.is_terminal && game->status != STATUS_DRAW)
        console_say(&plain->console, "Type review to see where it was decided.");
    if (kind == NOTICE_LISTED) print_games(plain);

    if (kind == NOTICE_OFFERED && game->you != YOU_NONE && game->offer != OFFER_AGAIN)
        console_say(&plain->console, game->offer == OFFER_DRAW ? "Type draw to accept, or play on."
                                                               : "Type undo, or decline.");
}

void print_wait(Plain *plain) {
    Model *model = plain->model;
    Buffer *out = start_text(plain);
    if (model_invites(model)) app_describe_invitation(plain->app, out);
    if (model_waits_for_stranger(model)) {
        buffer_add_text(out, "You asked for ");
        narrate_terms(out, &model->game.terms);
        buffer_add_text(out, ". ");
        app_describe_invitation(plain->app, out);
        model_ask_list(model);
    }
    buffer_add_text(out, model_waiting_text(model));
    say_text(plain);
}

void print_others_waiting(Plain *plain) {
    const GameList *list = &plain->model->list;
    for (const ListedGame *game = list->games; game < list->games + list->count; game++) {
        if (!model_may_join(plain->model, game)) continue;
        buffer_printf(start_text(plain), "Type join %s to play %s, who waits for ", game->code,
                      game->players);
        narrate_terms(&plain->text, &game->terms);
        buffer_add_text(&plain->text, ".");
        say_text(plain);
    }
}

void print_replay_step(Plain *plain) {
    const GameState *game = &plain->model->game;
    const int n = game->board.rules.n;
    Buffer *out = start_text(plain);
    if (game->board.last_cell == NO_CELL)
        narrate_round(out, game);
    else
        buffer_printf(out, "%s plays %d,%d.",
                      game->sides[game->board.cells[game->board.last_cell]].name,
                      game->board.last_cell / n, game->board.last_cell % n);
    buffer_add_char(out, '\n');
    draw_plain(out, &game->board, game->turn != MARK_NONE);
    if (game->phase == PHASE_OVER) narrate_result(out, game);
    say_text(plain);
}

void print_series(Plain *plain) {
    const TextTable *table = &plain->model->table;
    for (size_t i = 0; i < table_count(table); i++)
        console_say(&plain->console, "%s  (%s)", table_row(table, i)->text,
                    table_row(table, i)->detail);
    if (table_count(table) == 0) console_say(&plain->console, "You have no games on this server.");
}

void print_standings(Plain *plain) {
    table_write(&plain->model->table, plain->model->now_ms, start_text(plain));
    say_text(plain);
}
