// Commands for stepping away from a seat, coming back to it, and dealing with someone who has not.

#include "server/core/commands/commands.h"

// Cuts " mark=X" off the arguments, if it is there.
static bool needs_mark(Call *call, Mark *mark) {
    int found = MARK_NONE;
    Option options[] = {OPTION("mark", WORD, &found, .words = mark_words, .least = MARK_X,
                               .advice = "After a code only mark=X or mark=O may follow."),
                        {0}};
    if (!call_needs_options(call, call_cut_options(call), options, NULL)) return false;
    *mark = (Mark)found;
    return true;
}

// Chooses a seat for a player who holds both: the one that this session has, or else one with no
// connection, or else the one to move.
static int choose_seat(const Game *game, const Session *session) {
    if (session_game(session) == game && session_is_seated(session)) return session->state.seat;
    if (game_session(game, OWNER) && !game_session(game, JOINER)) return JOINER;
    if (game_session(game, JOINER) && !game_session(game, OWNER)) return OWNER;
    return game_series(game)->phase == PHASE_PLAYING ? game_seat_to_move(game) : OWNER;
}

static Game *find_own_seat(const Call *call, Mark mark, int *seat) {
    const Player *player = session_player(call->session);
    Code code;
    Game *game = player && code_read(call->arguments, &code)
                     ? registry_find_code(&call->games->registry, code)
                     : NULL;
    if (!game) return NULL;
    const Seat *seats = game->state.seats;
    if (!game_is_between_people(game))
        *seat = OWNER;
    else if (mark != MARK_NONE)
        *seat = series_seat_of(game_series(game), mark);
    else if (seats[OWNER].player == seats[JOINER].player)
        *seat = choose_seat(game, call->session);
    else
        *seat = game_seat_of(game, player);
    return seats[*seat].player == player ? game : NULL;
}

static Game *needs_held_seat(Call *call, int *seat) {
    Token token;
    Mark mark = MARK_NONE;
    if (!*call->arguments) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Give the token from the reply to NEW or JOIN.");
        return NULL;
    }
    if (!call_needs_guesses_left(call) ||
        (session_player(call->session) && !needs_mark(call, &mark)))
        return NULL;
    const bool is_token = token_read(call->arguments, &token);
    Game *game = is_token ? registry_find_token(&call->games->registry, &token.hash, seat)
                          : find_own_seat(call, mark, seat);
    // A banned address is told that the seat is gone, which is what makes a client stop trying.
    if (game && session_sanction(call->games, call->session) < SANCTION_BANNED)
        return call_needs_membership(call, game->state.seats[*seat].player) ? game : NULL;
    call_note_wrong_guess(call);
    call_refuse(call, ERROR_BAD_TOKEN, "%s The game may have ended.",
                is_token || !session_player(call->session) ? "No seat has that token."
                                                           : "You hold no such seat.");
    return NULL;
}

static void retake(Session *session, Game *game, int seat) {
    Session *holder = game_session(game, seat);
    if (holder) {
        seat_detach(holder);
        events_dismiss(holder, "replaced");
    }
    seat_leave(session);
    seat_attach(game, seat, session);
    if (!session_name(session))
        session->state.name = shared_text_retain(game->state.seats[seat].name);
}

// Somebody may have begun to wait for the same game while its owner was away.
static Game *find_other_waiting(const Call *call, const Game *game) {
    return game->settings.opponent == VS_ANYONE && game_series(game)->phase == PHASE_WAITING &&
                   !game_session(game, OWNER)
               ? registry_find_match(&call->games->registry, &game->settings, call->session,
                                     game->state.seats[OWNER].player)
               : NULL;
}

// The one who comes back moves, and keeps their token, since the other is not asking anything.
static void move_to(Game *other, Game *own) {
    const Seat *seat = &own->state.seats[OWNER];
    seat_assign(other, JOINER, seat->name, seat->player, &seat->token);
    seat_vacate(own, OWNER, REASON_NONE);
}

static void run_resume(Call *call) {
    Session *session = call->session;
    int seat = 0;
    Game *game = call_needs_no_running_round(call) ? needs_held_seat(call, &seat) : NULL;
    if (!game) return;
    if (game_session(game, 1 - seat) == session) {
        call_refuse(call, ERROR_IN_GAME,
                    "You hold the other seat of that game. Use a second connection.");
        return;
    }
    const bool may_start =
        game_series(game)->phase == PHASE_WAITING || game->state.is_rematch_agreed;
    Game *other = find_other_waiting(call, game);
    if ((other || (may_start && game_session(game, 1 - seat))) && !call_needs_writable_store(call))
        return;
    if (other) {
        move_to(other, game);
        game = other;
        seat = JOINER;
    }

    const bool is_news = game_session(game, seat) != session;
    if (is_news) retake(session, game, seat);
    encode_snapshot(call_reply(call), session);
    call_send(call);
    if (is_news && !other) game_emit(game, EVENT_BACK, seat, NULL);
    if (may_start)
        round_start_when_ready(game);
    else
        help_session(session);
}

const Command command_resume = {
    .verb = "RESUME",
    .usage = "token",
    .summary = "retake your seat after a lost connection",
    .details =
        "The token is in the reply to NEW or JOIN. After LOGIN the game's code will do, with\n"
        "mark=X or mark=O if both seats are yours.",
    .is_open_to_banned = true,
    .run = run_resume,
};

static void run_adjourn(Call *call) {
    if (!call_needs_seat(call)) return;
    const Game *game = session_game(call->session);
    const int seat = call->session->state.seat;
    assert(game);
    if (game_is_held(game) && !call_needs_writable_store(call)) return;
    seat_drop(call->session, true);
    Buffer *reply = call_reply(call);
    field_word(reply, "game", game->code.text);
    field_number(reply, "grace", (uint64_t)hold_seconds_left(game, seat));
    call_send(call);
    help_adjourned(call->session, game, seat);
}

const Command command_adjourn = {
    .verb = "ADJOURN",
    .summary = "step away, and keep your seat for RESUME",
    .details = "The seat is held for as long as after a lost connection: see hold= in HELP NEW.",
    .takes_condition = true,
    .run = run_adjourn,
};

static bool needs_claim(Call *call, const Game *game) {
    const int64_t claim_ms = hold_claim_ms(game, call->session->state.seat);
    if (claim_ms == NEVER)
        return REFUSE(call, ERROR_TOO_EARLY,
                      "A win can be claimed only on the turn of an opponent who has dropped out "
                      "without adjourning, or who stalls in a quick match with no clock.");
    const int64_t left_ms = claim_ms - call->context->clock.game_ms;
    return left_ms <= 0 || REFUSE(call, ERROR_TOO_EARLY, "Wait %lld more seconds.",
                                  (long long)(left_ms + 999) / 1000);
}

static void run_claim(Call *call) {
    if (!call_needs_phase(call, PHASE_PLAYING)) return;
    Game *game = session_game(call->session);
    if (!needs_claim(call, game) || !call_needs_writable_store(call)) return;
    round_forfeit(game, 1 - call->session->state.seat, REASON_ABANDONED);
    call_send_ok(call);
}

const Command command_claim = {
    .verb = "CLAIM",
    .summary = "win the round against an opponent who has gone",
    .takes_condition = true,
    .run = run_claim,
};
