// Commands that take and give up a seat.
#include "server/core/commands/commands.h"

bool seating_prepare(Call *call, const Settings *settings) {
    if (!call_needs_writable_store(call) || !call_ensure_name(call)) return false;
    if (!settings->is_rated) return true;
    return call_needs_memory(call,
                             player_rating(session_player(call->session), settings->rules) != NULL);
}

void seating_take(Call *call, Game *game, int seat) {
    const Token token = secrets_new_token(&call->context->secrets);
    seat_leave(call->session);
    seat_assign(game, seat, session_name(call->session), session_player(call->session),
                &token.hash);
    seat_attach(game, seat, call->session);

    Buffer *reply = call_reply(call);
    encode_terms(reply, game);
    field_word(reply, "token", token.text);
    if (seat == OWNER && game->settings.opponent == VS_FRIEND && call->context->config.web_url) {
        field_key(reply, "link");
        buffer_printf(reply, "%s#%s", call->context->config.web_url, game->code.text);
    }
    call_send(call);
    if (call->context->config.allows_chat) events_repeat_chat(call->session, "* SAY", 0);
    round_start_when_ready(game);
    holds_trim(session_player(call->session), game);
}

static bool is_joinable(Call *call, const Game *game) {
    if (session_is_seated(call->session) && session_game(call->session) == game)
        return REFUSE(call, ERROR_IN_GAME,
                      "That is your own game. Give its code to the other player.");
    if (game->state.seats[JOINER].name)
        return REFUSE(call, ERROR_GAME_FULL, "Game %s already has two players. You can watch it.",
                      game->code.text);
    if (game->settings.invitee &&
        game->settings.invitee != player_id(session_player(call->session)))
        return REFUSE(call, ERROR_NOT_ALLOWED, "Game %s is a challenge to another player.",
                      game->code.text);
    if (game->settings.opponent == VS_ANYONE && !session_is_present(game_session(game, OWNER)))
        return REFUSE(call, ERROR_NO_SUCH_GAME,
                      "The player who opened game %s has gone. NEW finds another.",
                      game->code.text);
    if (!game->settings.is_rated) return true;
    const Player *player = call_needs_login(call);
    return player && (player != game->state.seats[OWNER].player ||
                      REFUSE(call, ERROR_NOT_ALLOWED, "A rated game needs two different players."));
}

static void run_join(Call *call) {
    Game *game = call_needs_membership(call, session_player(call->session)) &&
                         call_needs_no_running_round(call) && call_needs_storage_quota(call)
                     ? call_needs_game_by_code(call)
                     : NULL;
    if (game && is_joinable(call, game) && seating_prepare(call, &game->settings))
        seating_take(call, game, JOINER);
}

const Command command_join = {
    .verb = "JOIN",
    .usage = "code",
    .summary = "take the free seat in a game",
    .run = run_join,
};

static bool leave(Call *call, bool is_quitting) {
    const Game *game = session_game(call->session); // not freed before the tick ends
    if (session_is_seated(call->session) && !call_needs_writable_store(call)) return false;
    seat_leave(call->session);
    Buffer *reply = call_reply(call);
    if (game && game_series(game)->phase != PHASE_WAITING) encode_score(reply, game);
    call_send(call);
    if (game) help_farewell(call->session, game, is_quitting);
    return true;
}

static void run_leave(Call *call) {
    if (session_game(call->session) || call_needs_seat(call)) leave(call, false);
}

const Command command_leave = {
    .verb = "LEAVE",
    .summary = "leave the game, resigning a running round",
    .takes_condition = true,
    .run = run_leave,
};

static void run_quit(Call *call) {
    if (leave(call, true)) events_dismiss(call->session, NULL);
}

const Command command_quit = {
    .verb = "QUIT",
    .summary = "leave, and close the connection",
    .is_open_to_banned = true,
    .run = run_quit,
};
