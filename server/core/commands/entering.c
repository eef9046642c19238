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

bool seats_prepare(const Call *call, Token *token) {
    SessionState *state = &call->session->state;
    if (!call_needs_storage(call)) return false;
    if (!state->name) {
        char text[32];
        snprintf(text, sizeof text, "guest%u",
                 (unsigned)(1000 + secrets_number(&call->core->secrets) % 9000));
        state->name = name_new(text);
    }
    if (state->name && secrets_new_token(&call->core->secrets, token)) return true;
    call_refuse_no_memory(call);
    return false;
}

void seats_take(const Call *call, Game *game, int player, const Token *token) {
    Core *core = call->core;
    seating_leave(core, call->session);
    Seat *seat = &world_change(core, game)->seats[player];
    name_assign(&seat->name, call->session->state.name);
    seat->token = token->hash;
    seating_enter(core, call->session, game, (Role)player);

    Buffer *reply = call_reply(call);
    encode_terms(reply, game);
    field_word(reply, "token", token->text);
    if (player == OWNER && game_settings(game)->opponent == VS_FRIEND && core->config.web_url) {
        field_key(reply, "link");
        buffer_printf(reply, "%s#%s", core->config.web_url, game_code(game));
    }
    call_send(call);
    round_start_when_ready(core, game);
}

static bool is_joinable(const Call *call, const Game *game) {
    if (session_is_player(call->session) && call->session->state.game == game)
        return REFUSE(call, ERROR_IN_GAME,
                      "That is your own game. Give its code to the other player.");
    if (game->state.record.seats[GUEST].name)
        return REFUSE(call, ERROR_GAME_FULL, "Game %s already has two players. You can watch it.",
                      game_code(game));
    if (game_settings(game)->opponent == VS_ANYONE && !session_is_present(game->players[OWNER]))
        return REFUSE(call, ERROR_NO_SUCH_GAME,
                      "The player who opened game %s has gone. NEW finds another.",
                      game_code(game));
    return true;
}

static void run_join(Call *call) {
    Token token;
    Game *game = call_needs_freedom(call) ? call_needs_game_by_code(call) : NULL;
    if (game && is_joinable(call, game) && seats_prepare(call, &token))
        seats_take(call, game, GUEST, &token);
}

const Command command_join = {
    .verb = "JOIN",
    .usage = "code",
    .summary = "take the free seat in a game",
    .run = run_join,
};

static Game *needs_game_by_token(const Call *call, int *player) {
    Token token;
    if (!*call->arguments) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Give the token from the reply to NEW or JOIN.");
        return NULL;
    }
    if (!call_needs_guess(call)) return NULL;
    const bool is_readable = token_read(call->arguments, &token);
    if (is_readable && !secrets_hash_token(&call->core->secrets, &token)) {
        call_refuse_no_memory(call);
        return NULL;
    }
    Game *game = is_readable ? registry_find_token(&call->core->lobby, &token.hash, player) : NULL;
    if (game) return game;
    call_note_wrong_guess(call);
    call_refuse(call, ERROR_BAD_TOKEN, "No seat has that token. The game may have ended.");
    return NULL;
}

static void retake(Core *core, Session *session, Game *game, int player) {
    Session *holder = game->players[player];
    if (holder) {
        seating_detach(core, holder);
        seating_dismiss(core, holder, "replaced");
    }
    seating_leave(core, session);
    seating_enter(core, session, game, (Role)player);
    if (!session->state.name)
        session->state.name = name_retain(game->state.record.seats[player].name);
}

static void run_resume(Call *call) {
    Core *core = call->core;
    Session *session = call->session;
    int player = 0;
    Game *game = call_needs_freedom(call) ? needs_game_by_token(call, &player) : NULL;
    if (!game) return;
    if (game->players[1 - player] == session) {
        call_refuse(call, ERROR_IN_GAME,
                    "You hold the other seat of that game. Use a second connection.");
        return;
    }
    const bool is_waiting = game_series(game)->phase == PHASE_WAITING;
    if (is_waiting && game->players[1 - player] && !call_needs_storage(call)) return;

    const bool is_news = game->players[player] != session;
    if (is_news) retake(core, session, game, player);
    encode_snapshot(call_reply(call), session, core->clock.game_ms);
    call_send(call);
    if (is_news) announce_back(core, game, player);
    if (is_waiting)
        round_start_when_ready(core, game);
    else
        help_session(core, session);
}

const Command command_resume = {
    .verb = "RESUME",
    .usage = "token",
    .summary = "retake your seat after a lost connection",
    .details = "The token is in the reply to NEW or JOIN.",
    .run = run_resume,
};

static bool leave(const Call *call, bool is_quitting) {
    const Game *game = call->session->state.game; // not freed before the turn ends
    if (session_is_player(call->session) && !call_needs_storage(call)) return false;
    seating_leave(call->core, call->session);
    Buffer *reply = call_reply(call);
    if (game && game_series(game)->phase != PHASE_WAITING) encode_score(reply, game);
    call_send(call);
    if (game) help_farewell(call->core, call->session, game, is_quitting);
    return true;
}

static void run_leave(Call *call) {
    if (call->session->state.game || call_needs_seat(call)) leave(call, false);
}

const Command command_leave = {
    .verb = "LEAVE",
    .summary = "leave the game, resigning a running round",
    .run = run_leave,
};

static void run_quit(Call *call) {
    if (leave(call, true)) seating_dismiss(call->core, call->session, NULL);
}

const Command command_quit = {
    .verb = "QUIT",
    .summary = "leave, and close the connection",
    .run = run_quit,
};
