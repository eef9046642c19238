// Commands for taking part in a tournament, or following one.
#include "server/core/commands/commands.h"
#include "server/core/tournament/followers.h"

// Call this after every other check, because it changes the session when it succeeds.
static bool start_following(Call *call, Tournament *tournament, Interest interest) {
    if (call->session->state.followed_count >= MAX_FOLLOWED &&
        !followers_have(tournament, call->session))
        return REFUSE(call, ERROR_BUSY, "One connection can enter or follow %d tournaments.",
                      MAX_FOLLOWED);
    return call_needs_memory(call, followers_add(tournament, call->session, interest));
}

static void reply_with(Call *call, const Tournament *tournament) {
    const TournamentRow row = tournament_row(tournament);
    encode_tournament(call_reply(call), &row);
    call_send(call);
}

static bool needs_place(Call *call, const Tournament *tournament, const Entrant *entrant) {
    if (entrant && !entrant->has_withdrawn) return true;
    if (tournament->state.phase == TOURNAMENT_RUNNING &&
        tournament->terms.format == TOURNAMENT_ROUND_ROBIN)
        return REFUSE(call, ERROR_NOT_ALLOWED, "%s",
                      entrant ? "You have withdrawn from that round robin."
                              : "That round robin has begun, so nobody else can enter.");
    if (!entrant && bits_count(tournament->state.entered) == MAX_ENTRANTS)
        return REFUSE(call, ERROR_BUSY, "That tournament is full, with %d entrants.", MAX_ENTRANTS);
    return call_needs_storage_quota(call) && call_needs_writable_store(call);
}

// Seats a returning entrant in their running round. Between rounds, the tournament seats them.
static void retake_seat(Call *call, Game *game, const Player *player) {
    Session *session = call->session;
    const int seat = game_seat_of(game, player);
    Session *holder = game_session(game, seat);
    const bool is_playing = game_series(game)->phase == PHASE_PLAYING;
    if (holder != session) {
        if (session_is_seated(session) &&
            game_series(session_game(session))->phase == PHASE_PLAYING)
            return;
        if (holder) seat_detach(holder);
        if (!is_playing) return;
        if (holder) events_dismiss(holder, "replaced");
        seat_drop(session, !call->context->txn.is_read_only);
        seat_attach(game, seat, session);
        game_emit(game, EVENT_BACK, seat, NULL);
    }
    if (is_playing) events_repeat_start(session);
}

static void run_enter(Call *call) {
    Player *player = call_needs_login(call);
    Tournament *tournament =
        player && call_needs_membership(call, player) ? call_needs_live_tournament(call) : NULL;
    Entrant *entrant = tournament ? tournament_entrant(tournament, player->id) : NULL;
    if (!tournament || !needs_place(call, tournament, entrant) ||
        !start_following(call, tournament, INTEREST_END))
        return;
    const bool is_news = !entrant || entrant->has_withdrawn || entrant->is_absent;
    tournament_wake(tournament);
    if (!entrant) entrant = tournament_add_entrant(tournament, player);
    if (entrant->has_withdrawn) tournament_set_withdrawn(tournament, entrant, false);
    entrant->session = call->session;
    if (is_news) {
        entrant->is_absent = false;
        entrant->absent_since_ms = NEVER;
        entrant->stalled_ms = 0;
    }
    reply_with(call, tournament);
    if (is_news) tournament_emit(tournament, TOURNAMENT_ENTERED, entrant, NULL);
    help_tell(call->session, "You are in. Stay connected: each round starts by itself.");
    if (entrant->game) retake_seat(call, entrant->game, player);
}

const Command command_enter = {
    .verb = "ENTER",
    .usage = "code",
    .summary = "play in a tournament; also to come back to it",
    .run = run_enter,
};

static void run_withdraw(Call *call) {
    const Player *player = call_needs_login(call);
    Tournament *tournament = player ? call_needs_live_tournament(call) : NULL;
    if (!tournament) return;
    Entrant *entrant = tournament_entrant(tournament, player->id);
    if (!entrant) {
        call_refuse(call, ERROR_NOT_ALLOWED, "You have not entered that tournament.");
    } else if (call_needs_writable_store(call)) {
        call_send_ok(call);
        schedule_withdraw(tournament, entrant);
    }
}

const Command command_withdraw = {
    .verb = "WITHDRAW",
    .usage = "code",
    .summary = "leave a tournament, forfeiting what is left",
    .run = run_withdraw,
};

static void run_follow(Call *call) {
    Tournament *tournament = call_needs_live_tournament(call);
    if (tournament && start_following(call, tournament, INTEREST_NEWS))
        reply_with(call, tournament);
}

const Command command_follow = {
    .verb = "FOLLOW",
    .usage = "code",
    .summary = "get a tournament's results as they come",
    .run = run_follow,
};
