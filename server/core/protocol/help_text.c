#include "server/core/protocol/events.h"

#include "common/rules/phrases.h"
#include "server/core/game/seats.h"

void help_tell(Session *session, const char *format, ...) {
    if (!session || session->state.is_program) return;
    BUFFER_FORMAT(output_draft(sessions_of(session), ""), format);
    output_send_comments(session);
}

void help_tell_all(const Game *game, const Session *except, const char *format, ...) {
    BUFFER_FORMAT(output_draft(games_of(game)->sessions, ""), format);
    for (Session *session = NULL; (session = game_next_session(game, session));)
        if (session != except && !session->state.is_program) output_send_comments(session);
}

void help_welcome(Session *session) {
    help_tell(session, "Welcome to tic-tac-toe.\n"
                       "Type NAME and your name, then NEW 3 to find an opponent. HELP tells more.\n"
                       "To get back into a game, type RESUME and the token= that you were given.");
}

static void add_score(Buffer *out, const Game *game) {
    const Series *series = game_series(game);
    phrase_score(out, (const char *const[]){game_name(game, OWNER), game_name(game, JOINER)},
                 series->wins, series->draws);
    buffer_add_text(out, ".\n");
}

static void add_terms(Buffer *out, const Game *game) {
    rules_describe(out, game->settings.rules);
    if (game_has_clock(game)) buffer_add_text(out, ", with a clock");
    buffer_add_text(out, game->settings.is_rated ? ", rated." : ".");
}

void help_challenge(Session *session, const Game *game) {
    if (session->state.is_program) return;
    Buffer *out = output_draft(sessions_of(session), "");
    buffer_printf(out, "%s challenges you to ", game_name(game, OWNER));
    add_terms(out, game);
    buffer_printf(out, " Type JOIN %s, or DECLINE %s.", game->code.text, game->code.text);
    output_send_comments(session);
}

// Two people who ask for different games would otherwise both wait for ever.
static void add_others_waiting(Buffer *out, const Game *own) {
    enum { MOST_LOOKED_AT = 6 };
    const Game *game = TAILQ_FIRST(&games_of(own)->registry.lists[GAMES_OPEN]);
    for (int i = 0; game && i < MOST_LOOKED_AT; i++, game = TAILQ_NEXT(game, links.in_list)) {
        if (game == own || game->state.is_closed || !session_is_present(game_session(game, OWNER)))
            continue;
        buffer_printf(out, "\nJOIN %s plays %s, who waits for ", game->code.text,
                      game_name(game, OWNER));
        add_terms(out, game);
    }
}

static void add_waiting(Buffer *out, const Game *game, int viewer) {
    if (viewer == WATCHER || game_is_pairing(game)) {
        buffer_add_text(out, "The game has not started yet.");
    } else if (game->state.seats[JOINER].name) {
        buffer_printf(out, "Waiting for %s to come back.", game_name(game, 1 - viewer));
    } else if (game->settings.invitee) {
        buffer_add_text(
            out,
            "Waiting for an answer. ADJOURN keeps the challenge open, and LEAVE withdraws it.");
    } else if (game->settings.opponent == VS_ANYONE) {
        buffer_printf(
            out,
            "Waiting for an opponent. LEAVE stops waiting.\nA friend reaches you with JOIN %s.",
            game->code.text);
        add_others_waiting(out, game);
    } else {
        buffer_printf(out, "Waiting for your friend, who connects and types: JOIN %s",
                      game->code.text);
        if (game_context(game)->config.web_url)
            buffer_printf(out, "\nor opens %s#%s", game_context(game)->config.web_url,
                          game->code.text);
    }
}

static void add_playing(Buffer *out, const Game *game, int viewer) {
    const Series *series = game_series(game);
    const int seat = game_seat_to_move(game);
    const char *mark = mark_words[series_turn(series)];
    if (series_own_moves(series) == 0) {
        buffer_printf(out, "Round %u: %s is X%s, %s is O. ", series->round,
                      game_name_of_mark(game, MARK_X), series->opening_length ? "" : " and starts",
                      game_name_of_mark(game, MARK_O));
        rules_describe_goal(out, game->settings.rules);
        buffer_add_char(out, '\n');
        const char *explanation = variant_of(game->settings.rules)->explanation;
        if (explanation && series->round == 1) text_add_wrapped(out, explanation);
    }
    draw_plain(out, game_board(game), true);
    if (viewer != WATCHER && series_play_state(series).is_dead)
        buffer_add_text(out, "Nobody can win any more. DRAW offers a draw.\n");

    const char *example =
        board_check_move(game_board(game), 0, 2) == MOVE_WRONG_BOARD ? "" : ", as in 0,2";
    if (viewer == OWNER && game->settings.opponent == VS_SELF)
        buffer_printf(out, "%s's turn. Type row,column%s.", mark, example);
    else if (viewer == seat)
        buffer_printf(out, "Your turn, as %s. Type row,column%s.", mark, example);
    else
        buffer_printf(out, "Waiting for %s (%s) to move.", game_name(game, seat), mark);
    if (game_has_clock(game))
        buffer_printf(out, " %d seconds left.", (int)(game_time_left_ms(game, seat) / 1000));
}

static void add_over(Buffer *out, const Game *game, int viewer) {
    const Series *series = game_series(game);
    draw_plain(out, game_board(game), false);
    phrase_result(out, game_board(game), series->status, series->reason, FAULT_NONE,
                  game_name_of_mark(game, MARK_X), game_name_of_mark(game, MARK_O));
    if (game->state.is_closed) return;
    buffer_add_text(out, " Score: ");
    add_score(out, game);
    if (viewer != WATCHER && !game_is_pairing(game))
        buffer_add_text(out,
                        "Type AGAIN or y for another round, or QUIT. REVIEW shows the mistakes.");
}

void help_session(Session *session) {
    if (session->state.is_program) return;
    const Game *game = session_game(session);
    Buffer *out = output_draft(sessions_of(session), "");
    switch (game_series(game)->phase) {
    case PHASE_WAITING:
        add_waiting(out, game, session->state.seat);
        break;
    case PHASE_PLAYING:
        add_playing(out, game, session->state.seat);
        break;
    case PHASE_OVER:
        add_over(out, game, session->state.seat);
        break;
    }
    output_send_comments(session);
}

void help_everyone(const Game *game) {
    for (Session *session = NULL; (session = game_next_session(game, session));)
        help_session(session);
}

void help_offer(const Game *game) {
    static const char *const offers[] = {
        [OFFER_DRAW] = "offers a draw. Type DRAW or y to accept, or play on.",
        [OFFER_AGAIN] = "wants another round. Type AGAIN or y to accept, or QUIT.",
        [OFFER_UNDO] = "asks to take a move back. Type UNDO or y to agree, or n.",
    };
    const int offerer = game->state.offer_by;
    help_tell(game_session(game, offerer), "Waiting for %s to answer.",
              game_name(game, 1 - offerer));
    help_tell(game_session(game, 1 - offerer), "%s %s", game_name(game, offerer),
              offers[game->state.offer]);
}

void help_away(const Game *game, int seat) {
    const bool has_just_gone =
        game->state.seats[seat].since_ms == game_context(game)->clock.game_ms;
    help_tell_all(game, NULL, "%s %s. The seat is held for %s.", game_name(game, seat),
                  has_just_gone && !game->state.is_adjourned[seat] ? "lost the connection"
                                                                   : "is away",
                  phrase_duration(hold_seconds_left(game, seat)).text);
}

void help_adjourned(Session *session, const Game *game, int seat) {
    const bool is_own =
        session_player(session) && session_player(session) == game->state.seats[seat].player;
    help_tell(session, "Your seat is held for %s. To take it back, type RESUME %s.",
              phrase_duration(hold_seconds_left(game, seat)).text,
              is_own ? game->code.text : "and its token");
}

void help_farewell(Session *session, const Game *game, bool is_quitting) {
    if (session->state.is_program) return;
    Buffer *out = output_draft(sessions_of(session), "");
    if (game_series(game)->phase != PHASE_WAITING) {
        buffer_add_text(out, "Final score: ");
        add_score(out, game);
    }
    if (!is_quitting) buffer_add_text(out, "Type NEW 3 for a new game, or QUIT.");
    output_send_comments(session);
}
