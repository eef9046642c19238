#include "server/core/protocol/call.h"

#include "common/wire/fields.h"

enum { HOLD_BACK_LOGGED_EVERY_MS = 600000 };

Buffer *call_row(const Call *call, const char *start) {
    return output_draft(call->games->sessions, start);
}

Buffer *call_reply(const Call *call) {
    Buffer *line = call_row(call, "OK ");
    buffer_add_text(line, call->command->verb);
    return line;
}

void call_send(Call *call) {
    call->reply_at = output_insert(call->session, call->reply_at);
}

void call_send_comments(Call *call) {
    output_send_comments(call->session);
    call->reply_at = call->session->output.length;
}

void call_send_ok(Call *call) {
    call_reply(call);
    call_send(call);
}

void call_send_count(Call *call, size_t count) {
    field_number(call_reply(call), "count", count);
    call_send(call);
}

void call_refuse(Call *call, ErrorCode code, const char *format, ...) {
    Buffer *line = call_row(call, "ERR ");
    buffer_add_text(line, error_words[code]);
    buffer_add_char(line, ' ');
    BUFFER_FORMAT(line, format);
    // The sentence may quote the client, cut short in mid-character.
    if (*buffer_text(line)) text_make_safe(line->data);
    context_change_counters(call->context)->errors[code]++;
    call_send(call);
}

void call_refuse_no_memory(Call *call) {
    call_refuse(call, ERROR_BUSY, "The server is out of memory. Try again shortly.");
}

bool call_needs_writable_store(Call *call) {
    if (!call->context->txn.is_read_only) return true;
    return REFUSE(call, ERROR_STORAGE,
                  "The server cannot save games just now. Nothing is lost: try again shortly.");
}

void call_hold_back(Call *call, const char *limit) {
    Peer *peer = call->session->peer;
    const int64_t now_ms = call->context->clock.now.ms;
    call->session->is_held_back = true;
    if (now_ms < peer->quiet_until_ms) return;
    peer->quiet_until_ms = now_ms + HOLD_BACK_LOGGED_EVERY_MS;
    Buffer *line = context_log(call->context, LOG_WARN, "address_slowed", NULL, NULL);
    if (!line) return;
    field_word(line, "address", peer->address.text);
    field_word(line, "limit", limit);
}

bool call_needs_storage_quota(Call *call) {
    if (peer_has_storage_left(call->session->peer)) return true;
    call_hold_back(call, "storage");
    return false;
}

bool call_needs_condition(Call *call) {
    if (!strchr(call->arguments, '=')) return true;
    char *space = strrchr(call->arguments, ' ');
    char *word = space ? space + 1 : call->arguments;
    if (strncasecmp(word, "if=", strlen("if=")) != 0) return true;
    const char *condition = word + strlen("if=");
    *word = '\0';
    call->arguments = text_trim(call->arguments);

    const Game *game = session_game(call->session);
    if (!game) return true; // the command itself says that there is no game
    const Series *series = game_series(game);
    char state[80];
    snprintf(state, sizeof state, "%s/%u/%s/%u/%d/%s", game->code.text, (unsigned)series->round,
             phase_words[series->phase], (unsigned)game->state.takebacks, series->moves.count,
             offer_words[game->state.offer]);
    const size_t length = strlen(condition);
    return (strncasecmp(state, condition, length) == 0 &&
            (state[length] == '/' || state[length] == '\0')) ||
           REFUSE(call, ERROR_STALE, "The game has moved on, to %s.", state);
}

bool call_needs_seat(Call *call) {
    if (session_is_seated(call->session)) return true;
    if (session_game(call->session))
        return REFUSE(call, ERROR_NO_GAME,
                      "You are only watching. NEW 3 starts a game of your own.");
    return REFUSE(call, ERROR_NO_GAME, "You are not in a game. NEW 3 starts one.");
}

bool call_needs_phase(Call *call, Phase wanted) {
    if (!call_needs_seat(call)) return false;
    const Phase phase = game_series(session_game(call->session))->phase;
    if (phase == wanted) return true;
    if (phase == PHASE_WAITING)
        return REFUSE(call, ERROR_NOT_STARTED, "The game has not started. Wait for your opponent.");
    if (phase == PHASE_OVER)
        return REFUSE(call, ERROR_GAME_OVER, "This round is over.%s",
                      game_is_pairing(session_game(call->session)) ? "" : " AGAIN offers another.");
    return REFUSE(call, ERROR_NOT_OVER, "This round is not over yet. Finish it, or RESIGN.");
}

Player *call_needs_login(Call *call) {
    Player *player = session_player(call->session);
    if (!player)
        call_refuse(call, ERROR_NOT_LOGGED_IN,
                    "That is for players. REGISTER, or LOGIN with your key.");
    return player;
}

bool call_needs_not_muted(Call *call) {
    return session_sanction(call->games, call->session) == SANCTION_NONE ||
           REFUSE(call, ERROR_NOT_ALLOWED, "The operator has muted you.");
}

bool call_needs_membership(Call *call, const Player *player) {
    return !call->context->config.is_members_only || (player && player->state.account.is_member) ||
           REFUSE(call, ERROR_NOT_ALLOWED,
                  "This server is for its members. Use the key or the link that its operator gave "
                  "you.");
}

bool call_ensure_name(Call *call) {
    if (session_name(call->session)) return true;
    char text[32];
    snprintf(text, sizeof text, "guest%u",
             (unsigned)(1000 + secrets_number(&call->context->secrets) % 9000));
    call->session->state.name = shared_text_new(text);
    return call_needs_memory(call, call->session->state.name != NULL);
}

bool call_needs_size(Call *call, Rules *rules) {
    Problem problem;
    *rules = (Rules){0};
    const SizeCheck check = rules_read_board(scan_word(&call->arguments), rules, &problem);
    if (rules->k == 0) rules->k = rules->n;
    if (check == SIZE_UNREADABLE)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "%s Try %s 3.", problem.text, call->command->verb);
    return check == SIZE_OK || REFUSE(call, ERROR_BAD_SIZE, "%s", problem.text);
}

bool call_needs_no_running_round(Call *call) {
    if (!session_is_seated(call->session)) return true;
    if (game_series(session_game(call->session))->phase == PHASE_PLAYING)
        return REFUSE(call, ERROR_IN_GAME,
                      "You are in the middle of a round. Finish it, RESIGN or LEAVE first.");
    return call_needs_writable_store(call);
}

bool call_needs_guesses_left(Call *call) {
    if (!rate_limit_is_exceeded(call->session->guesses, call->context->clock.now.ms,
                                WRONG_GUESS_BURST, WRONG_GUESS_EVERY_MS))
        return true;
    return REFUSE(call, ERROR_BUSY, "Too many wrong codes or tokens. Wait %d seconds.",
                  WRONG_GUESS_EVERY_MS / 1000);
}

void call_note_wrong_guess(const Call *call) {
    rate_limit_spend(&call->session->guesses, call->context->clock.now.ms, WRONG_GUESS_EVERY_MS);
}

bool call_needs_code_guesses_left(Call *call) {
    return call_needs_guesses_left(call) &&
           (!rate_limit_is_exceeded(call->session->peer->wrong_codes, call->context->clock.now.ms,
                                    WRONG_CODE_BURST, WRONG_CODE_EVERY_MS) ||
            REFUSE(call, ERROR_BUSY,
                   "Too many wrong codes have come from your address. Wait a few seconds."));
}

void call_note_wrong_code(const Call *call) {
    Peer *peer = call->session->peer;
    call_note_wrong_guess(call);
    if (!peer->address.is_exempt)
        rate_limit_spend(&peer->wrong_codes, call->context->clock.now.ms, WRONG_CODE_EVERY_MS);
}

bool call_needs_code(Call *call, const char *text, Code *code) {
    if (!*text)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "Give the game's code, as in %s K7QM3X.",
                      call->command->verb);
    if (!call_needs_code_guesses_left(call)) return false;
    if (code_read(text, code)) return true;
    call_note_wrong_code(call);
    return REFUSE(call, ERROR_NO_SUCH_GAME,
                  "A game's code is six letters and digits, like K7QM3X.");
}

Game *call_needs_game_by_code(Call *call) {
    Code code;
    if (!call_needs_code(call, call->arguments, &code)) return NULL;
    Game *game = registry_find_code(&call->games->registry, code);
    if (game) return game;
    if (tournaments_find(call->tournaments, code)) {
        call_refuse(call, ERROR_NO_SUCH_GAME,
                    "That is a tournament. To play, run ttt-client --enter %s, or send ENTER %s.",
                    code.text, code.text);
        return NULL;
    }
    call_note_wrong_code(call);
    call_refuse(call, ERROR_NO_SUCH_GAME,
                "There is no game %s. Check the code; if it has ended, you can replay it.",
                code.text);
    return NULL;
}

Job *call_start_job(Call *call, const CommandJobKind *kind) {
    Job *job =
        context_start_job(call->context, &kind->kind, &call->session->record, call->session->peer);
    if (!job) call_refuse_no_memory(call);
    call->session->state.job = job;
    return job;
}
