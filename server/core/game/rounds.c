#include "server/core/game/rounds.h"

#include "common/wire/fields.h"

static int toss(const Game *game) {
    if (game->settings.first == FIRST_RANDOM) return (int)(game_chance(game) % SEATS);
    return game->settings.first == FIRST_ME ? OWNER : JOINER;
}

void round_start(Game *game) {
    GameState *state = game_advance(game);
    if (state->series.phase == PHASE_WAITING) {
        series_begin(&state->series, game_board(game), toss(game));
        Buffer *line = game_log(game, LOG_INFO, "game_started");
        if (line) {
            context_log_text(game_context(game), game->peer, "x_name",
                             game_name_of_mark(game, MARK_X));
            context_log_text(game_context(game), game->peer, "o_name",
                             game_name_of_mark(game, MARK_O));
        }
    } else {
        series_next_round(&state->series, game_board(game));
    }
    state->offer = OFFER_NONE;
    state->is_rematch_agreed = false;
    state->takebacks = 0;
    for (int seat = 0; seat < SEATS; seat++)
        state->seats[seat].clock_ms = (int64_t)game->settings.clock.base_s * 1000;
    game_emit(game, EVENT_STARTED, 0, NULL);
}

void round_start_when_ready(Game *game) {
    if (game_is_pairing(game)) return;
    const int absent = game_is_away(game, OWNER) ? OWNER : JOINER;
    if (game->state.seats[JOINER].name && !game_is_away(game, absent)) {
        round_start(game);
        return;
    }
    if (game_is_away(game, absent)) game_emit(game, EVENT_AWAY, absent, NULL);
    game_emit(game, EVENT_WAITING, 0, NULL);
}

// The owner's address pays for a round. A tournament has paid for its rounds in advance.
static Peer *payer_of_round(const Game *game) {
    const Session *owner = game_session(game, OWNER);
    if (game_is_pairing(game)) return NULL;
    return owner ? owner->peer : game->peer;
}

static void add_to_history(Game *game, bool is_rated) {
    const Series *series = game_series(game);
    Context *context = game_context(game);
    RoundRow row = {
        .id = ++games_of(game)->last_round_id,
        .previous_id = game->state.last_round_id,
        .ended_at = context->clock.now.unix_s,
        .code = game->code,
        .tournament = game->pairing.tournament,
        .opening_length = series->opening_length,
        .rules = game->settings.rules,
        .round = series->round,
        .result = series->status,
        .reason = series->reason,
        .moves = series->moves,
        .x_player = player_id(game->state.seats[series->x_seat].player),
        .o_player = player_id(game->state.seats[1 - series->x_seat].player),
        .opponent = game->settings.opponent,
        .clock = game->settings.clock,
        .is_rated = is_rated,
        .has_terms = true,
    };
    text_copy(row.x_name.text, sizeof(Name), game_name_of_mark(game, MARK_X));
    text_copy(row.o_name.text, sizeof(Name), game_name_of_mark(game, MARK_O));
    context_add_row(context, payer_of_round(game), ROW_ROUND, &row, sizeof row);
    game->state.last_round_id = row.id;
}

static void on_round_ended(Game *game, bool is_rated) {
    const Series *series = game_series(game);
    const double x_win_score = series->status == STATUS_X_WIN ? 1 : 0;
    game->state.offer = OFFER_NONE;
    add_to_history(game, is_rated);
    if (is_rated)
        player_rate_round(game_rating(game, series->x_seat), game_rating(game, 1 - series->x_seat),
                          series->status == STATUS_DRAW ? 0.5 : x_win_score);
    context_change_counters(game_context(game))->rounds++;
    Buffer *line = game_log(game, LOG_DEBUG, "round_ended");
    if (line) {
        field_number(line, "round", series->round);
        field_word(line, "result", status_words[series->status]);
        field_word(line, "reason", reason_words[series->reason]);
    }
    game_emit(game, EVENT_ENDED, 0, NULL);
}

void round_play(Game *game, int cell, Session *mover) {
    GameState *state = game_advance(game);
    const int seat = game_seat_to_move(game);
    state->seats[seat].clock_ms += (int64_t)game->settings.clock.increment_s * 1000;
    if (state->offer_by != seat || state->offer == OFFER_UNDO) state->offer = OFFER_NONE;
    series_play(&state->series, game_board(game), cell);
    context_change_counters(game_context(game))->moves++;
    game_emit(game, EVENT_MOVED, seat, mover);
    if (state->series.phase == PHASE_OVER) on_round_ended(game, game->settings.is_rated);
}

// Time that was spent stays spent, and the increments that the moves earned are taken back, down to
// a last second. So a takeback never gains time.
static void round_take_back(Game *game, int count) {
    GameState *state = game_advance(game);
    while (count-- > 0) {
        series_take_back(&state->series, game_board(game));
        int64_t *clock_ms = &state->seats[game_seat_to_move(game)].clock_ms;
        *clock_ms = larger(*clock_ms - (int64_t)game->settings.clock.increment_s * 1000,
                           smaller(*clock_ms, 1000));
    }
    state->takebacks++;
    state->offer = OFFER_NONE;
    game_emit(game, EVENT_UNDONE, 0, NULL);
}

static void round_end(Game *game, Status result, Reason reason) {
    series_end_round(&game_advance(game)->series, result, reason);
    on_round_ended(game, game->settings.is_rated);
}

void round_forfeit(Game *game, int loser, Reason reason) {
    round_end(game, status_win_for(game_mark(game, 1 - loser)), reason);
}

void round_forfeit_unplayed(Game *game, int loser) {
    Series *series = &game_change(game)->series;
    series_set_opening(series, &(Moves){0});
    round_start(game);
    series_end_round(series, status_win_for(game_mark(game, 1 - loser)), REASON_ABANDONED);
    on_round_ended(game, false);
}

static bool needs_answer(const Game *game, Offer offer) {
    return game_is_between_people(game) ||
           (game->settings.opponent == VS_COMPUTER && offer == OFFER_DRAW);
}

// An undo takes back the seat's latest move and any reply; at one keyboard, only the last move.
static int moves_to_take_back(const Game *game, int seat) {
    return game->settings.opponent != VS_SELF && game_seat_to_move(game) == seat ? 2 : 1;
}

bool offer_can_undo(const Game *game, int seat) {
    return game->state.offer == OFFER_UNDO ||
           series_own_moves(game_series(game)) >= moves_to_take_back(game, seat);
}

// A round that could be lost by absence waits for both players.
static void start_next_round(Game *game, int offerer) {
    if (!game_is_away(game, offerer) || (!game_has_clock(game) && !game->settings.is_rated)) {
        round_start(game);
        return;
    }
    game_change(game)->is_rematch_agreed = true;
    game_emit(game, EVENT_AWAY, offerer, NULL);
}

static void carry_out(Game *game, int offerer, Offer offer) {
    if (offer == OFFER_DRAW)
        round_end(game, STATUS_DRAW, REASON_AGREED);
    else if (offer == OFFER_UNDO)
        round_take_back(game, moves_to_take_back(game, offerer));
    else
        start_next_round(game, offerer);
}

void offer_make(Game *game, int seat, Offer offer) {
    const bool is_standing = game->state.offer == offer;
    if (!needs_answer(game, offer)) {
        carry_out(game, seat, offer);
    } else if (is_standing && game->state.offer_by != seat) {
        carry_out(game, 1 - seat, offer);
    } else if (!is_standing) {
        if (game->state.offer != OFFER_NONE) offer_decline(game, seat);
        GameState *state = game_change(game);
        state->offer = offer;
        state->offer_by = (uint8_t)seat;
        game_emit(game, EVENT_OFFERED, seat, NULL);
    }
}

void offer_decline(Game *game, int seat) {
    GameState *state = game_change(game);
    game_emit(game, EVENT_DECLINED, seat, NULL); // while the offer is still there to be read
    state->offer = OFFER_NONE;
    state->is_rematch_agreed = false;
}
