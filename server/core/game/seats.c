#include "server/core/game/seats.h"

#include "common/wire/fields.h"
#include "server/core/game/rounds.h"

void seat_assign(Game *game, int seat, SharedText *name, const TokenHash *token) {
    Seat *taken = &game_change(game)->seats[seat];
    shared_text_assign(&taken->name, name);
    taken->token = *token;
    seat_hold(game, seat);
}

void seat_attach(Game *game, int seat, Session *session) {
    if (seat != WATCHER) game_touch(game)->seats[seat].session = session;
    session_follow(session, &game->channel, seat);
}

void seat_detach(Session *session) {
    if (session_is_seated(session))
        game_touch(session_game(session))->seats[session->state.seat].session = NULL;
    session_follow(session, NULL, WATCHER);
}

int seat_acting(const Session *session) {
    const Game *game = session_game(session);
    const bool plays_both = game->settings.opponent == VS_SELF;
    return plays_both && game_series(game)->phase == PHASE_PLAYING ? game_seat_to_move(game)
                                                                   : session->state.seat;
}

void seat_leave(Session *session) {
    Game *game = session_game(session);
    const int seat = session_is_seated(session) ? seat_acting(session) : WATCHER;
    seat_detach(session);
    if (seat != WATCHER) seat_vacate(game, seat, REASON_RESIGN);
}

void seat_hold(Game *game, int seat) {
    const Context *context = game_context(game);
    const bool is_invitation = seat == OWNER && game_series(game)->phase == PHASE_WAITING &&
                               game->settings.opponent == VS_FRIEND;
    const int64_t hold_s = larger(context->config.grace_s, is_invitation ? INVITATION_S : 0);
    game->state.seats[seat].held_until_ms = context->clock.game_ms + hold_s * 1000;
}

void seat_drop(Session *session) {
    Game *game = session_game(session);
    const int seat = session_is_seated(session) ? session->state.seat : WATCHER;
    seat_detach(session);
    if (seat == WATCHER) return;
    seat_hold(game, seat);
    const Context *context = game_context(game);
    if (!context->is_shutting_down) {
        game_emit(game, EVENT_AWAY, seat, NULL);
        game_log(game, LOG_DEBUG, "player_away");
    } else if (game_has_clock(game) && !context->txn.is_read_only) {
        game_change(game); // so that the time used so far is stored
    }
}

static bool is_scored(const Game *game, int leaver, Reason reason) {
    const bool both_are_gone = reason == REASON_ABANDONED && (game->settings.opponent == VS_SELF ||
                                                              game_is_away(game, 1 - leaver));
    return game_series(game)->phase == PHASE_PLAYING && game_series(game)->moves.count > 0 &&
           !both_are_gone;
}

void seat_vacate(Game *game, int seat, Reason reason) {
    GameState *state = game_change(game);
    if (state->series.phase == PHASE_WAITING && seat == GUEST) {
        // No series has begun, so the invitation still stands.
        shared_text_assign(&state->seats[GUEST].name, NULL);
        return;
    }
    state->is_closed = true;
    if (is_scored(game, seat, reason)) round_forfeit(game, seat, reason);
    game_emit(game, EVENT_LEFT, seat, NULL);
    for (Session *session = NULL; (session = game_next_session(game, NULL));)
        seat_detach(session);

    Buffer *line = game_log(game, LOG_INFO, "game_closed");
    if (!line) return;
    field_word(line, "reason", reason == REASON_RESIGN ? "left" : "abandoned");
    field_number(line, "rounds", state->series.round);
}
