// The operator's commands about the server as a whole.

#include "server/core/commands/commands.h"
#include "server/core/tournament/followers.h"

enum { WHO_PAGE = 1000 };

static void send_connection(Call *call, const Session *session) {
    const Player *player =
        session_player(session) ? session_player(session) : session_seat_player(session);
    Buffer *row = call_row(call, "* CONNECTION");
    field_number(row, "connection", session->number);
    field_word(row, "address", session->peer->address.text);
    encode_player(row, "player", player_id(player));
    if (session_name(session)) field_text(row, "name", session_name(session)->text);
    if (session_game(session))
        field_word(row, session_is_seated(session) ? "game" : "watching",
                   session_game(session)->code.text);
    if (session_sanction(call->games, session) == SANCTION_MUTED) field_word(row, "muted", "yes");
    call_send(call);
}

static void run_who(Call *call) {
    uint64_t before = 0;
    if (!call_needs_page(call, call->arguments, &before)) return;
    const Session *session = NULL;
    size_t count = 0;
    while (count < WHO_PAGE && (session = target_next_session(call, NULL, session))) {
        if (before && session->number >= before) continue;
        send_connection(call, session);
        count++;
    }
    operator_log(call);
    Buffer *reply = call_reply(call);
    field_number(reply, "count", count);
    if (session) field_number(reply, "earlier", session->number);
    call_send(call);
}

const Command command_who = {
    .verb = "WHO",
    .usage = "[earlier=N]",
    .summary = "list the connections, newest first",
    .is_for_operator = true,
    .run = run_who,
};

// The games are in no order that lasts, so one that opens between two pages may be missed.
static void run_live(Call *call) {
    uint64_t listed = 0;
    if (!call_needs_page(call, call->arguments, &listed)) return;
    const HashNode *node = NULL;
    uint64_t index = 0;
    for (; index < listed + WHO_PAGE &&
           (node = hash_table_walk(&call->games->registry.by_code, node));
         index++) {
        if (index < listed) continue;
        const Game *game = CONTAINER_OF(node, Game, links.by_code);
        Buffer *row = call_row(call, "* GAME");
        encode_terms(row, game);
        field_word(row, "vs", opponent_words[game->settings.opponent]);
        field_word(row, "phase", phase_words[game_series(game)->phase]);
        field_number(row, "round", game_series(game)->round);
        encode_score(row, game);
        call_send(call);
    }
    Buffer *reply = call_reply(call);
    if (node) field_number(reply, "earlier", index);
    call_send(call);
}

const Command command_live = {
    .verb = "LIVE",
    .usage = "[earlier=N]",
    .summary = "list every game that is going on",
    .is_for_operator = true,
    .run = run_live,
};

static void close_tournament(Tournament *tournament) {
    for (const Follower *each = NULL; (each = followers_next(tournament, each, INTEREST_END));)
        operator_tell(each->session, "Tournament %s is ended early. Its finished rounds count.",
                      tournament->code.text);
    schedule_finish(tournament);
}

static void close_game(const Call *call, Game *game) {
    for (Session *session = NULL; (session = game_next_session(game, session));)
        operator_tell(session, "Game %s is closed. Its finished rounds count.", game->code.text);
    if (game_is_pairing(game))
        pairing_close(tournaments_find(call->tournaments, game->pairing.tournament), game);
    else
        seat_vacate(game, OWNER, REASON_NONE);
}

static void run_close(Call *call) {
    Code code;
    if (!call_needs_code(call, call->arguments, &code) || !call_needs_writable_store(call)) return;
    Game *game = registry_find_code(&call->games->registry, code);
    Tournament *tournament = tournaments_find(call->tournaments, code);
    if (!game && !tournament) {
        call_refuse(call, ERROR_NO_SUCH_GAME, "No game or tournament %s is going on.", code.text);
        return;
    }
    if (tournament)
        close_tournament(tournament);
    else
        close_game(call, game);
    field_word(operator_log(call), "code", code.text);
    field_word(call_reply(call), game ? "game" : "tournament", code.text);
    call_send(call);
}

const Command command_close = {
    .verb = "CLOSE",
    .usage = "code",
    .summary = "end a game or a tournament, with its running rounds unscored",
    .is_for_operator = true,
    .run = run_close,
};

static void run_announce(Call *call) {
    const size_t length = text_count_characters(call->arguments);
    if (length == 0 || length > MAX_CHAT_CHARS) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "An announcement has 1 to %d characters.",
                    MAX_CHAT_CHARS);
        return;
    }
    size_t count = 0;
    for (Session *session = NULL; (session = target_next_session(call, NULL, session)); count++)
        operator_tell(session, "%s", call->arguments);
    field_text(operator_log(call), "text", call->arguments);
    call_send_count(call, count);
}

const Command command_announce = {
    .verb = "ANNOUNCE",
    .usage = "text",
    .summary = "tell everyone who is connected",
    .is_for_operator = true,
    .run = run_announce,
};

// A rollback need not undo the setting, because the command is run again with the same effect.
static void run_set(Call *call) {
    static const char *const switches[] = {"chat", "solve", NULL};
    static const char *const states[] = {"off", "on", NULL};
    const int which = word_find(switches, scan_word(&call->arguments));
    const int state = word_find(states, text_trim(call->arguments));
    CoreConfig *config = &call->context->config;
    if (which == NO_WORD || state == NO_WORD) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Say chat or solve, and then on or off.");
        return;
    }
    if (which == 0)
        config->allows_chat = state == 1;
    else
        config->allows_solve = state == 1;
    field_word(operator_log(call), switches[which], states[state]);
    field_word(call_reply(call), switches[which], states[state]);
    call_send(call);
}

const Command command_set = {
    .verb = "SET",
    .usage = "chat|solve on|off",
    .summary = "allow or refuse that, until the server restarts",
    .is_for_operator = true,
    .run = run_set,
};
