// Commands that say who a connection is: its name, and the player that it is logged in as.
#include "server/core/commands/commands.h"

enum { PLAYER_BYTES = 120, SEEN_WITHIN_S = 86400 };

static bool has_fixed_name(const Player *player) {
    return player && player->state.account.has_fixed_name;
}

// A name can carry a message, so a muted player may not change theirs. Sending the current name
// again is always allowed, because some programs do so on every connection.
static bool needs_right_to_rename(Call *call) {
    const Session *session = call->session;
    const Player *holder = session_seat_player(session);
    const SharedText *name = holder ? holder->state.name : session_name(session);
    if (name && strcmp(name->text, call->arguments) == 0 &&
        (!holder || !session_player(session) || holder == session_player(session)))
        return true;
    if (session->state.has_fixed_name || has_fixed_name(session_player(session)) ||
        has_fixed_name(holder))
        return REFUSE(call, ERROR_NOT_ALLOWED, "The operator has set your name.");
    return call_needs_not_muted(call);
}

// A player's name also stands in the rankings, and in the tables of their tournaments.
static void rename_player(const Call *call, Player *player, SharedText *name) {
    Tournament *tournament = NULL;
    seats_rename_player(player, name, call->session);
    listeners_note(call->games->sessions, topic_of_person(player->id));
    if (player->ratings) listeners_note(call->games->sessions, TOPIC_LOBBY);
    LIST_FOREACH (tournament, &call->tournaments->all, among_all) {
        context_charge(call->context, COST_OF_VISIT);
        if (tournament_entrant(tournament, player->id)) tournament_note_change(tournament);
    }
}

static void run_name(Call *call) {
    Session *session = call->session;
    Player *player = session_player(session);
    Problem problem;
    if (!name_is_valid(call->arguments, &problem)) {
        call_refuse(call, ERROR_BAD_NAME, "%s", problem.text);
        return;
    }
    if (!needs_right_to_rename(call) ||
        ((player || session_is_seated(session)) && !call_needs_writable_store(call)))
        return;
    SharedText *name = shared_text_new(call->arguments);
    if (!call_needs_memory(call, name != NULL)) return;
    if (player)
        rename_player(call, player, name);
    else
        shared_text_assign(&session->state.name, name);
    if (session_is_seated(session))
        seat_rename(session_game(session), session->state.seat, name, session);
    field_text(call_reply(call), "name", name->text);
    call_send(call);
    shared_text_release(name);
}

const Command command_name = {
    .verb = "NAME",
    .usage = "text",
    .summary = "set your name (1 to 32 characters)",
    .unsafe_text = ERROR_BAD_NAME,
    .run = run_name,
};

static bool needs_registrations_left(Call *call) {
    const Peer *peer = call->session->peer;
    return !rate_limit_is_exceeded(peer->registrations, call->context->clock.now.ms, REGISTER_BURST,
                                   REGISTER_EVERY_MS) ||
           REFUSE(call, ERROR_BUSY,
                  "Too many new players from your address. Play as a guest, or wait %d seconds.",
                  REGISTER_EVERY_MS / 1000);
}

static Buffer *log_in(Call *call, Player *player) {
    session_log_in(call->session, player);
    Buffer *reply = call_reply(call);
    encode_player(reply, "player", player->id);
    field_text(reply, "name", player->state.name->text);
    return reply;
}

static void run_register(Call *call) {
    Peer *peer = call->session->peer;
    if (!needs_registrations_left(call) || !call_needs_writable_store(call) ||
        !call_ensure_name(call) || !call_needs_memory(call, listeners_add(call->session)))
        return;
    const Key key = key_new(call->context->secrets);
    const TokenHash hash = key_hash(&key);
    Player *player = players_register(call->games->players, session_name(call->session), &hash);
    if (!call_needs_memory(call, player != NULL)) return;
    player->state.account.has_fixed_name = call->session->state.has_fixed_name;
    if (call->session->state.is_muted) player->state.account.sanction = SANCTION_MUTED;
    if (!peer->address.is_exempt)
        rate_limit_spend(&peer->registrations, call->context->clock.now.ms, REGISTER_EVERY_MS);
    peer_use_storage(peer, PLAYER_BYTES + strlen(player->state.name->text));
    field_word(log_in(call, player), "key", key.text);
    call_send(call);
    player_release(player);
}

const Command command_register = {
    .verb = "REGISTER",
    .summary = "become a player, whose games and results are remembered",
    .details = "Keep the key in the reply: LOGIN needs it, and it is never shown again.",
    .run = run_register,
};

static void refuse_key(Call *call) {
    call_note_wrong_guess(call);
    call_refuse(call, ERROR_BAD_KEY, "No player has that key. REGISTER makes a new player.");
}

static void admit(Call *call, Player *player, const TokenHash *key) {
    const int64_t now_s = call->context->clock.now.unix_s;
    if (player->state.account.is_forgotten ||
        !token_hashes_match(&player->state.account.key, key)) {
        refuse_key(call);
        return;
    }
    if (player->state.account.sanction >= SANCTION_BANNED) {
        call_refuse(call, ERROR_NOT_ALLOWED, "The operator has banned you.");
        return;
    }
    if (now_s - player->state.account.seen_at > SEEN_WITHIN_S && !call->context->txn.is_read_only)
        player_change(player)->account.seen_at = now_s;
    log_in(call, player);
    call_send(call);
    for (const Game *game = NULL;
         (game = registry_next_challenge(&call->games->registry, player->id, game));)
        help_challenge(call->session, game);
}

static void finish_login(Call *call, const void *request) {
    const PlayerQuery *query = request;
    Player *player = query->is_found ? call_take_player(call, query) : NULL;
    if (!query->is_found) refuse_key(call);
    if (player) admit(call, player, &query->key);
    player_release(player);
}

static void run_login(Call *call) {
    Key key;
    if (!*call->arguments) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "Give the key from the reply to REGISTER.");
        return;
    }
    if (!call_needs_guesses_left(call) || !call_needs_memory(call, listeners_add(call->session)))
        return;
    if (!key_read(call->arguments, &key))
        refuse_key(call);
    else
        call_read_history(call, &(PlayerQuery){.head.kind = QUERY_PLAYER, .key = key_hash(&key)},
                          sizeof(PlayerQuery), finish_login);
}

const Command command_login = {
    .verb = "LOGIN",
    .usage = "key",
    .summary = "be that player again",
    .run = run_login,
};

void account_forget(Call *call, Player *player) {
    const Game *game = player_next_game(player, NULL);
    const bool is_operator = session_is_operator(call->session);
    while (game && game_is_challenge(game))
        game = player_next_game(player, game);
    if (game) {
        call_refuse(
            call, ERROR_IN_GAME,
            is_operator
                ? "That player still holds a seat in game %s. Close that game, or ban them, first."
                : "You still hold a seat in game %s. Leave every game first.",
            game->code.text);
        return;
    }
    if (!call_needs_writable_store(call)) return;
    challenges_close(call->games, player);
    schedule_forget_player(call->tournaments, player);
    listeners_note(call->games->sessions, TOPIC_ALL); // their name may be on show anywhere
    PlayerState *state = player_change(player);
    state->account.is_forgotten = true;
    state->key_epoch++;
    session_log_in(call->session, NULL);
    if (is_operator) encode_player(operator_log(call), "player", player->id);
    Buffer *reply = call_reply(call);
    if (is_operator) encode_player(reply, "player", player->id);
    call_send(call);
}

static void run_forget(Call *call) {
    Player *player = call_needs_login(call);
    if (player && player->state.account.is_member && call->context->config.keeps_members)
        call_refuse(call, ERROR_NOT_ALLOWED,
                    "On this server only the operator can delete a member. Ask them.");
    else if (player)
        account_forget(call, player);
}

const Command command_forget = {
    .verb = "FORGET",
    .summary = "delete your player, and take your name out of the history",
    .run = run_forget,
};
