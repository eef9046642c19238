#include "server/core/game/rounds.h"

#include "common/util/text.h"
#include "common/wire/fields.h"

enum {
    ROUND_BYTES = 100,      // a row of the history, apart from its names and moves
    NEW_RIVALS_BYTES = 250, // what two players' first round may add: their score, and two ratings
};

static int toss(const Game *game) {
    if (game->settings.first == FIRST_RANDOM)
        return (int)(secrets_number(&game_context(game)->secrets) % SEATS);
    return game->settings.first == FIRST_ME ? OWNER : GUEST;
}

static size_t size_of_names(const Game *game) {
    return strlen(game_name(game, OWNER)) + strlen(game_name(game, GUEST));
}

void round_start(Game *game) {
    GameState *state = game_advance(game);
    if (state->series.phase == PHASE_WAITING) {
        series_begin(&state->series, game_board(game), toss(game));
        Buffer *line = game_log(game, LOG_INFO, "game_started");
        if (line) {
            field_text(line, "x_name", game_name_of_mark(game, MARK_X));
            field_text(line, "o_name", game_name_of_mark(game, MARK_O));
            peer_use_storage(game->peer, 2 * size_of_names(game)); // at worst all are escaped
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
    const int absent = game_is_away(game, OWNER) ? OWNER : GUEST;
    if (game->state.seats[GUEST].name && !game_is_away(game, absent)) {
        round_start(game);
        return;
    }
    if (game_is_away(game, absent)) game_emit(game, EVENT_AWAY, absent, NULL);
    game_emit(game, EVENT_WAITING, 0, NULL);
}

// Each address that plays pays for the round, with a quarter more for the slack in SQLite's pages.
static void charge_for_row(const Game *game) {
    const bool may_add_rivals = game_series(game)->round == 1 && game->state.seats[GUEST].player;
    const size_t bytes = (ROUND_BYTES + (size_t)may_add_rivals * NEW_RIVALS_BYTES +
                          size_of_names(game) + sizeof "0,0" * game_series(game)->moves.count) *
                         5 / 4;
    const Session *owner = game_session(game, OWNER);
    const Session *guest = game_session(game, GUEST);
    Peer *first = owner ? owner->peer : game->peer;
    peer_use_storage(first, bytes);
    if (guest && guest->peer != first) peer_use_storage(guest->peer, bytes);
    game_context(game)->tick_cost += COST_OF_ROW;
}

static void add_to_history(Game *game) {
    const Series *series = game_series(game);
    Context *context = game_context(game);
    RoundRow row = {
        .id = ++games_of(game)->last_round_id,
        .previous_id = game->state.last_round_id,
        .ended_at = context->clock.now.unix_s,
        .code = game->code,
        .tournament = game->pairing.tournament,
        .opening_length = series->opening_length,
        .n = game->settings.n,
        .k = game->settings.k,
        .round = series->round,
        .result = series->status,
        .reason = series->reason,
        .moves = series->moves,
        .x_player = player_id(game->state.seats[series->x_seat].player),
        .o_player = player_id(game->state.seats[1 - series->x_seat].player),
        .opponent = game->settings.opponent,
        .clock = game->settings.clock,
        .is_rated = game->settings.is_rated,
        .has_terms = true,
    };
    text_copy(row.x_name.text, sizeof(Name), game_name_of_mark(game, MARK_X));
    text_copy(row.o_name.text, sizeof(Name), game_name_of_mark(game, MARK_O));
    journal_add_row(&context->journal, ROW_ROUND, &row, sizeof row);
    game->state.last_round_id = row.id;
    charge_for_row(game);
}

static void on_round_ended(Game *game) {
    const Series *series = game_series(game);
    game->state.offer = OFFER_NONE;
    add_to_history(game);
    if (game->settings.is_rated)
        player_rate_round(game_rating(game, series->x_seat), game_rating(game, 1 - series->x_seat),
                          series->status == STATUS_DRAW ? 0.5 : series->status == STATUS_X_WIN);
    context_count(game_context(game))->rounds++;
    Buffer *line = game_log(game, LOG_DEBUG, "round_ended");
    if (line) {
        field_number(line, "round", series->round);
        field_word(line, "result", status_words[series->status]);
        field_word(line, "reason", reason_words[series->reason]);
    }
    game_emit(game, EVENT_ENDED, 0, NULL);
}

void round_play(Game *game, int cell, const Session *mover) {
    GameState *state = game_advance(game);
    const int seat = game_seat_to_move(game);
    state->seats[seat].clock_ms += (int64_t)game->settings.clock.increment_s * 1000;
    if (state->offer_by != seat || state->offer == OFFER_UNDO) state->offer = OFFER_NONE;
    series_play(&state->series, game_board(game), cell);
    context_count(game_context(game))->moves++;
    game_emit(game, EVENT_MOVED, seat, mover);
    if (state->series.phase == PHASE_OVER) on_round_ended(game);
}

// Time that was spent stays spent, and the increments that the moves earned are taken back, down to
// a last second. So a takeback never gains time.
void round_take_back(Game *game, int count) {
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

void round_end(Game *game, Status result, Reason reason) {
    series_end_round(&game_advance(game)->series, result, reason);
    on_round_ended(game);
}

void round_forfeit(Game *game, int loser, Reason reason) {
    round_end(game, status_win_for(game_mark(game, 1 - loser)), reason);
}
