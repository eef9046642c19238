#include "client/screen/pages/pages.h"

static const Side *absent_side(const GameState *game) {
    return game->sides[MARK_X].is_away   ? &game->sides[MARK_X]
           : game->sides[MARK_O].is_away ? &game->sides[MARK_O]
                                         : NULL;
}

// How long an absent player's seat is still held. 0 if nobody is away, or it is unknown or days.
static int64_t countdown_ms(const Model *model) {
    const Side *absent = absent_side(&model->game);
    return absent && !model->game.terms.hold_s ? larger(absent->held_until_ms - model->now_ms, 0)
                                               : 0;
}

static int64_t next_second_ms(const Model *model, int64_t left_ms) {
    return left_ms > 0 ? model->now_ms + (left_ms - 1) % 1000 + 1 : NEVER;
}

int64_t game_next_tick_ms(Screen *screen) {
    const Model *model = screen->model;
    const GameState *game = &model->game;
    const bool is_running = game->terms.clock.base_s > 0 && game->turn != MARK_NONE;
    const int64_t clock_ms =
        is_running ? game_state_time_left_ms(game, game->turn, model->now_ms) : 0;
    return smaller(next_second_ms(model, clock_ms), next_second_ms(model, countdown_ms(model)));
}

static void add_state_of_play(Buffer *out, const Model *model) {
    const GameState *game = &model->game;
    if (game->phase == PHASE_OVER)
        narrate_result(out, game);
    else if (model->stage == STAGE_DONE)
        buffer_add_text(out, "The game has stopped.");
    else if (game->you == (You)game->turn && game->turn != MARK_NONE)
        buffer_add_text(out,
                        model_awaits(model, ASKED_HINT) ? "Looking for a hint..." : "Your turn.");
    else if (game->turn != MARK_NONE)
        buffer_printf(out, "%s's turn.", game->sides[game->turn].name);
}

static const char *advice(const Model *model) {
    const GameState *game = &model->game;
    if (model->stage == STAGE_DONE) return WAYS_OUT;
    if (game->you == YOU_NONE) return "";
    if (model->tournament[0] && game->phase == PHASE_OVER)
        return "Your next round starts by itself, once an opponent is there. Press t to see who is "
               "away, and for how long.";
    if (game_state_has_offer(game, OFFER_DRAW, false))
        return "A draw is offered. Press y or n, then Enter.";
    if (game_state_has_offer(game, OFFER_AGAIN, false))
        return "Another round is offered. Play it? (y/n)";
    if (game_state_has_offer(game, OFFER_UNDO, false))
        return "A takeback is asked for. Press y or n, then Enter.";
    if (game->offer == OFFER_DRAW) return "You have offered a draw.";
    if (game->offer == OFFER_AGAIN) return "You have offered another round.";
    if (game->offer == OFFER_UNDO) return "You have asked for a takeback.";
    if (game->phase == PHASE_OVER) return "Another round? (y/n)";
    return game->is_dead ? "Nobody can win. Press d for a draw." : "";
}

static void add_absence(Buffer *out, const Model *model) {
    if (!absent_side(&model->game) || model->stage == STAGE_DONE) return;
    if (model->game.terms.hold_s) {
        buffer_add_text(out, "The game is kept for you both.");
    } else if (countdown_ms(model) > 0) {
        buffer_add_text(out, "The seat is held for ");
        narrate_clock(out, countdown_ms(model));
        buffer_add_char(out, '.');
    }
}

static void paint_game(Screen *screen) {
    const Model *model = screen->model;
    const Rivalry *rivalry = &model->rivalry;
    const bool has_cursor = model_is_seated(model) && model->game.phase == PHASE_PLAYING;
    Area rest = table_paint(screen, &model->game, has_cursor ? screen->play.cursor : NO_CELL,
                            has_cursor ? model->hint : NO_CELL);
    add_state_of_play(screen_text(screen), model);
    // On the one line that the smallest window leaves, an offer matters more than the turn.
    if (rest.height > 1 || model->game.offer == OFFER_NONE)
        table_paint_text(&rest, A_BOLD, buffer_text(&screen->text));
    table_paint_text(&rest, A_NORMAL, advice(model));
    if (variant_of(model->game.terms.rules)->block_size) {
        ultimate_describe_turn(screen_text(screen), &model->game,
                               has_cursor ? screen->play.cursor : NO_CELL);
        table_paint_text(&rest, A_NORMAL, buffer_text(&screen->text));
    }
    add_absence(screen_text(screen), model);
    table_paint_text(&rest, A_NORMAL, buffer_text(&screen->text));
    narrate_ratings(screen_text(screen), &model->game);
    table_paint_text(&rest, A_NORMAL, buffer_text(&screen->text));
    if (rivalry->is_known && rest.height > 2) {
        buffer_printf(screen_text(screen), "All time: %lld won, %lld lost, %lld drawn",
                      (long long)rivalry->wins, (long long)rivalry->losses,
                      (long long)rivalry->draws);
        table_paint_text(&rest, A_NORMAL, buffer_text(&screen->text));
    }
    if (rest.height > 4) table_paint_text(&rest, A_NORMAL, " ");
    screen->play.has_room_for_feed = rest.height > 0;
    feed_paint(&screen->play.feed, rest);
}

static const char *key_line(const Model *model, Buffer *out) {
    const GameState *game = &model->game;
    const bool is_in = model_is_seated(model) && game->phase != PHASE_WAITING;
    const bool is_playing = is_in && game->phase == PHASE_PLAYING;
    if (is_playing) buffer_add_text(out, "Enter\tplay\n");
    if (is_in && !is_playing && !game->tournament[0]) buffer_add_text(out, "y\tagain\n");
    if (!model_is_player(model) && model->stage == STAGE_IN_GAME)
        buffer_add_text(out, "n/p\tnext, previous game\n");
    buffer_add_text(out, game->tournament[0] ? "t\ttable\n?\thelp\n" : "?\thelp\n");
    if (is_in && game->offer != OFFER_NONE)
        buffer_add_text(out, game_state_is_yours(game, game->offer_by) ? "n\twithdraw\n"
                                                                       : "n\tdecline\n");
    if (is_in && opponent_is_person(game->terms.opponent)) buffer_add_text(out, "c\tchat\n");
    if (is_playing && game->terms.opponent == VS_COMPUTER) buffer_add_text(out, "i\thint\n");
    if (is_playing && !game->terms.is_rated && !game->tournament[0])
        buffer_add_text(out, "u\ttake back\n");
    if (game->phase == PHASE_OVER) buffer_add_text(out, "v\treview\n");
    buffer_add_text(out, is_playing ? "d\tdraw\nr\tresign\nq\tquit" : "m\tmenu\nq\tquit");
    return buffer_text(out);
}

const char *game_paint(Screen *screen) {
    const Model *model = screen->model;
    if (model->game.phase != PHASE_WAITING)
        paint_game(screen);
    else if (model->stage == STAGE_DONE)
        paint_centred(screen_body(), buffer_text(&screen->app->last_words));
    else
        invitation_paint(screen);
    return key_line(model, screen_text(screen));
}
