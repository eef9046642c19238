#include "server/core/game/seats.h"

#include "common/wire/fields.h"
#include "server/core/game/rounds.h"

static void set_holder(Seat *seat, SharedText *name, Player *player) {
    shared_text_assign(&seat->name, name);
    player_retain(player);
    player_release(seat->player);
    seat->player = player;
}

void seat_assign(Game *game, int seat, SharedText *name, Player *player, const TokenHash *token) {
    Seat *seats = game_advance(game)->seats;
    set_holder(&seats[seat], name, player);
    game->state.is_adjourned[seat] = false;
    seats[seat].token = *token;
    seats[seat].since_ms = game_context(game)->clock.game_ms;
    if (game->settings.opponent == VS_SELF && seats[JOINER].name == name)
        set_holder(&seats[JOINER], name, player);
}

static void rename_one(Game *game, int seat, SharedText *name, Session *renamer) {
    const bool is_news = strcmp(game_name(game, seat), name->text) != 0;
    shared_text_assign(&game_change(game)->seats[seat].name, name);
    if (is_news) game_emit(game, EVENT_RENAMED, seat, renamer);
}

void seat_rename(Game *game, int seat, SharedText *name, Session *renamer) {
    if (game->settings.opponent == VS_SELF &&
        strcmp(game_name(game, JOINER), game_name(game, OWNER)) == 0)
        rename_one(game, JOINER, name, renamer);
    rename_one(game, seat, name, renamer);
}

void seats_rename_player(Player *player, SharedText *name, Session *renamer) {
    shared_text_assign(&player_change(player)->name, name);
    for (Game *game = NULL; (game = player_next_game(player, game));)
        for (int seat = 0; seat < SEATS; seat++)
            if (game->state.seats[seat].player == player) seat_rename(game, seat, name, renamer);
}

static void set_session(Game *game, int seat, Session *session) {
    Seat *changed = &game_touch(game)->seats[seat];
    changed->session = session;
    changed->since_ms = game_context(game)->clock.game_ms;
}

void seat_attach(Game *game, int seat, Session *session) {
    session_follow(session, &game->channel, seat);
    session->state.chat_after = seat == WATCHER ? game->state.chat_seq : 0;
    if (seat == WATCHER) return;
    set_session(game, seat, session);
    // Coming back must work while nothing can be stored. After a restart the seat would then count
    // as adjourned still, which only protects its player from CLAIM.
    if (game->state.is_adjourned[seat] && !game_context(game)->txn.is_read_only) game_change(game);
    game->state.is_adjourned[seat] = false;
}

void seat_detach(Session *session) {
    if (session_is_seated(session)) set_session(session_game(session), session->state.seat, NULL);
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
    if (seat == WATCHER) return;
    if (!game_is_pairing(game))
        seat_vacate(game, seat, REASON_RESIGN);
    else if (game_series(game)->phase == PHASE_PLAYING)
        round_forfeit(game, seat, REASON_RESIGN);
}

void seat_drop(Session *session, bool is_adjourning) {
    Game *game = session_game(session);
    const int seat = session_is_seated(session) ? session->state.seat : WATCHER;
    seat_detach(session);
    if (seat == WATCHER) return;
    if (is_adjourning && game_is_held(game)) game_change(game)->is_adjourned[seat] = true;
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
    return reason != REASON_NONE && !both_are_gone && game_series(game)->phase == PHASE_PLAYING &&
           (series_own_moves(game_series(game)) > 0 || game->settings.is_rated);
}

void seat_vacate(Game *game, int seat, Reason reason) {
    GameState *state = game_change(game);
    if (state->series.phase == PHASE_WAITING && seat == JOINER && !game->settings.invitee) {
        // No series has begun, so the invitation still stands.
        game_emit(game, EVENT_VACATED, seat, NULL);
        if (game_session(game, JOINER)) seat_detach(game_session(game, JOINER));
        set_holder(&state->seats[JOINER], NULL, NULL);
        return;
    }
    state->is_closed = true;
    if (is_scored(game, seat, reason)) round_forfeit(game, seat, reason);
    game_emit(game, EVENT_LEFT, reason == REASON_NONE ? NO_SEAT : seat, NULL);
    for (Session *session = NULL; (session = game_next_session(game, NULL));)
        seat_detach(session);
    for (int each = 0; each < SEATS; each++)
        if (state->seats[each].player) state->seats[each].player->closed_count++;

    Buffer *line = game_log(game, LOG_INFO, "game_closed");
    if (!line) return;
    field_word(line, "reason",
               game_is_pairing(game)     ? "finished"
               : reason == REASON_RESIGN ? "left"
                                         : "abandoned");
    field_number(line, "rounds", state->series.round);
}
