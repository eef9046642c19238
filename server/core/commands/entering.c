// Commands that take, retake and give up a seat.
#include "server/core/commands/entering.h"

#include <stdio.h>

#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/game/rounds.h"
#include "server/core/game/seats.h"
#include "server/core/protocol/encode.h"
#include "server/core/protocol/events.h"
#include "server/core/protocol/help_text.h"

bool entering_prepare(Call *call, Token *token) {
    SessionState *state = &call->session->state;
    if (!call_needs_storage(call)) return false;
    if (!state->name) {
        char text[32];
        snprintf(text, sizeof text, "guest%u",
                 (unsigned)(1000 + secrets_number(&call->context->secrets) % 9000));
        state->name = shared_text_new(text);
    }
    if (state->name && secrets_new_token(&call->context->secrets, token)) return true;
    call_refuse_no_memory(call);
    return false;
}

void entering_take(Call *call, Game *game, int seat, const Token *token) {
    seat_leave(call->session);
    seat_assign(game, seat, call->session->state.name, &token->hash);
    seat_attach(game, seat, call->session);

    Buffer *reply = call_reply(call);
    encode_terms(reply, game);
    field_word(reply, "token", token->text);
    if (seat == OWNER && game->settings.opponent == VS_FRIEND && call->context->config.web_url) {
        field_key(reply, "link");
        buffer_printf(reply, "%s#%s", call->context->config.web_url, game->code.text);
    }
    call_send(call);
    round_start_when_ready(game);
}

static bool is_joinable(Call *call, const Game *game) {
    if (session_is_seated(call->session) && session_game(call->session) == game)
        return REFUSE(call, ERROR_IN_GAME,
                      "That is your own game. Give its code to the other player.");
    if (game->state.seats[GUEST].name)
        return REFUSE(call, ERROR_GAME_FULL, "Game %s already has two players. You can watch it.",
                      game->code.text);
    if (game->settings.opponent == VS_ANYONE && !session_is_present(game_session(game, OWNER)))
        return REFUSE(call, ERROR_NO_SUCH_GAME,
                      "The player who opened game %s has gone. NEW finds another.",
                      game->code.text);
    return true;
}

static void run_join(Call *call) {
    Token token;
    Game *game =
        call_needs_freedom(call) && call_needs_ration(call) ? call_needs_game_by_code(call) : NULL;
    if (game && is_joinable(call, game) && entering_prepare(call, &token))
        entering_take(call, game, GUEST, &token);
}

const Command command_join = {
    .verb = "JOIN",
    .usage = "code",
    .summary = "take the free seat in a game",
    .run = run_join,
};

static Game *needs_game_by_token(Call *call, int *seat) {
    Token token;
    if (!*call->arguments) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Give the token from the reply to NEW or JOIN.");
        return NULL;
    }
    if (!call_needs_guess(call)) return NULL;
    const bool is_readable = token_read(call->arguments, &token);
    if (is_readable && !secrets_hash_token(&call->context->secrets, &token)) {
        call_refuse_no_memory(call);
        return NULL;
    }
    Game *game =
        is_readable ? registry_find_token(&call->games->registry, &token.hash, seat) : NULL;
    if (game) return game;
    call_note_wrong_guess(call);
    call_refuse(call, ERROR_BAD_TOKEN, "No seat has that token. The game may have ended.");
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
    if (!session->state.name)
        session->state.name = shared_text_retain(game->state.seats[seat].name);
}

static void run_resume(Call *call) {
    Session *session = call->session;
    int seat = 0;
    Game *game = call_needs_freedom(call) ? needs_game_by_token(call, &seat) : NULL;
    if (!game) return;
    if (game_session(game, 1 - seat) == session) {
        call_refuse(call, ERROR_IN_GAME,
                    "You hold the other seat of that game. Use a second connection.");
        return;
    }
    const bool is_waiting = game_series(game)->phase == PHASE_WAITING;
    if (is_waiting && game_session(game, 1 - seat) && !call_needs_storage(call)) return;

    const bool is_news = game_session(game, seat) != session;
    if (is_news) retake(session, game, seat);
    encode_snapshot(call_reply(call), session);
    call_send(call);
    if (is_news) game_emit(game, EVENT_BACK, seat, NULL);
    if (is_waiting)
        round_start_when_ready(game);
    else
        help_session(session);
}

const Command command_resume = {
    .verb = "RESUME",
    .usage = "token",
    .summary = "retake your seat after a lost connection",
    .details = "The token is in the reply to NEW or JOIN.",
    .run = run_resume,
};

static bool leave(Call *call, bool is_quitting) {
    const Game *game = session_game(call->session); // not freed before the tick ends
    if (session_is_seated(call->session) && !call_needs_storage(call)) return false;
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
    .run = run_leave,
};

static void run_quit(Call *call) {
    if (leave(call, true)) events_dismiss(call->session, NULL);
}

const Command command_quit = {
    .verb = "QUIT",
    .summary = "leave, and close the connection",
    .run = run_quit,
};
