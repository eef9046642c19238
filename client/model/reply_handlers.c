// What each reply from the server does to the model.
#include "client/model/internal.h"

static void go_online(Model *model) {
    model->is_online = true;
    if (model->stage == STAGE_QUITTING || model->give_up_ms == NEVER) return;
    model->give_up_ms = NEVER;
    notice_tell(model, NOTICE_NEWS, "Reconnected.");
}

static void handle_entry(Model *model, const Message *reply) {
    const GameChoice *choice = &model->choice;
    GameState *game = &model->game;
    if (choice->kind == CHOICE_REPLAY && request_earlier_rounds(model, ASKED_ENTRY, reply)) return;
    if (choice->kind == CHOICE_ENTER) {
        tournament_handle_entry(model, reply);
        return;
    }
    const bool is_snapshot = choice->kind == CHOICE_RESUME || choice->kind == CHOICE_WATCH;
    if (!fail_unless_valid(model, is_snapshot ? game_state_read_snapshot(game, reply, model->now_ms)
                                              : game_state_read_terms(game, reply)))
        return;
    // Only an entrant hears what becomes of a pairing, and is seated in the next.
    if (choice->kind == CHOICE_RESUME && game->tournament[0] && model->stage == STAGE_ENTERING) {
        model->choice.kind = CHOICE_ENTER;
        text_copy(model->choice.key, sizeof model->choice.key, game->tournament);
        request_entry(model);
        return;
    }
    if (!is_snapshot)
        game->terms.opponent = choice->kind == CHOICE_NEW ? choice->settings.opponent : VS_FRIEND;
    text_copy(model->token, sizeof model->token,
              choice->kind == CHOICE_RESUME ? choice->key : message_text(reply, "token"));
    if (model->stage != STAGE_ENTERING) return;
    model->stage = STAGE_IN_GAME;

    if (choice->kind != CHOICE_REPLAY) {
        tell_game(model, NOTICE_CAUGHT_UP);
        if (is_snapshot && model->is_full_screen) people_request_chat(model);
    } else if (!replay_show(&model->replay, game, 0, 0)) {
        model->stage = STAGE_LOBBY;
        notice_tell(model, NOTICE_NOT_ENTERED, "No round of game %s has finished yet.", game->code);
    }
}

static void handle_return(Model *model, const Message *reply) {
    if (model->tournament[0]) {
        go_online(model);
        tournament_handle_entry(model, reply);
        return;
    }
    if (!message_field_is(reply, "game", model->game.code))
        model->chat_seq = 0; // another waited too
    if (!fail_unless_valid(model, game_state_read_snapshot(&model->game, reply, model->now_ms)))
        return;
    go_online(model);
    tell_game(model, NOTICE_CAUGHT_UP);
    request_action(model);
    people_request_chat(model);
}

// If the opponent had made the same offer, ours accepted it, and an event brings the result.
static void handle_own_offer(Model *model, Offer offer) {
    GameState *game = &model->game;
    if (game->you == YOU_BOTH || game_state_has_offer(game, offer, false)) return;
    game->offer = offer;
    game->offer_by = (Mark)game->you;
    if (game->terms.opponent != VS_COMPUTER && !model->is_full_screen)
        notice_tell(model, NOTICE_NEWS,
                    offer == OFFER_DRAW ? "You offer %s a draw." : "Waiting for %s to agree...",
                    game->sides[mark_opponent(game->offer_by)].name);
}

static void handle_action(Model *model, const Message *reply) {
    const ActionKind kind = model->action.kind;
    model->action.kind = ACTION_NONE;
    if (kind == ACTION_MOVE) handle_move(model, reply);
    if (kind == ACTION_DRAW) handle_own_offer(model, OFFER_DRAW);
    if (kind == ACTION_AGAIN) handle_own_offer(model, OFFER_AGAIN);
    if (kind == ACTION_UNDO) handle_own_offer(model, OFFER_UNDO);
    if (kind != ACTION_DECLINE) return;
    const bool was_own = game_state_is_yours(&model->game, model->game.offer_by);
    model->game.offer = OFFER_NONE;
    if (model->is_full_screen)
        notice_tell(model, NOTICE_NEWS, "You %s the offer.", was_own ? "withdraw" : "decline");
}

static void handle_hint(Model *model, const Message *reply) {
    const GameState *game = &model->game;
    const int cell = read_cell_field(reply, "best", game->board.rules.n);
    if (cell == NO_CELL || !game_state_is_your_turn(game) || game->board.cells[cell]) return;
    const Outcome outcome = message_outcome(reply);
    Buffer *text = notice_start(model);
    model->hint = cell;
    buffer_printf(text, "Hint: %s, ", message_text(reply, "best"));
    phrase_outcome(text, outcome, game->turn, game->board.rules);
    buffer_add_char(text, '.');
    notice_send(model, NOTICE_NEWS);
}

static void handle_rounds(Model *model, const Message *reply) {
    if (request_earlier_rounds(model, ASKED_ROUNDS, reply)) return;
    if (game_state_read_terms(&model->reviewed, reply) && replay_count(&model->replay) > 0)
        notice_tell(model, NOTICE_REVIEWABLE, "%s", "");
    else
        notice_tell(model, NOTICE_REFUSED, "No round has finished yet.");
}

static void handle_review(Model *model, const Message *reply UNUSED) {
    review_describe(notice_start(model), &model->review);
    notice_send(model, NOTICE_NEWS);
}

// The seat is gone, and the reply to REPLAY, or its error, says how the series went.
static void handle_outcome(Model *model, const Message *reply) {
    if (reply->kind == MESSAGE_OK && request_earlier_rounds(model, ASKED_OUTCOME, reply)) return;
    const bool was_in_game = model->stage != STAGE_ENTERING;
    GameState *game = was_in_game ? &model->game : &model->reviewed;
    Buffer *text = notice_start(model);
    const bool is_known =
        replay_count(&model->replay) > 0 && (was_in_game || message_has(reply, "phase"));
    buffer_add_text(text, was_in_game ? "The game ended while the connection was down."
                          : is_known  ? "That game has ended."
                                      : model->refusal.text);
    if (is_known && game_state_read_terms(game, reply)) {
        replay_show(&model->replay, game, replay_count(&model->replay) - 1, MAX_CELLS);
        buffer_add_char(text, ' ');
        narrate_result(text, game);
        buffer_add_text(text, " Final score: ");
        narrate_score(text, game);
    } else if (was_in_game && game->phase != PHASE_WAITING) {
        buffer_add_text(text, " Last known score: ");
        narrate_score(text, game);
    }
    model->token[0] = '\0';
    if (!was_in_game) model->stage = STAGE_LOBBY;
    notice_send(model, was_in_game ? NOTICE_FAILED : NOTICE_NOT_ENTERED);
}

static void handle_hello(Model *model, const Message *reply) {
    model->was_ever_online = true;
    people_handle_hello(model, reply);
    if (!model_awaits(model, ASKED_RETURN) && model->stage != STAGE_DONE) go_online(model);
}

static void handle_list(Model *model, const Message *reply) {
    game_list_complete(&model->list);
    notice_tell(model, reply->kind == MESSAGE_OK ? NOTICE_LISTED : NOTICE_REFUSED, "%s",
                reply->kind == MESSAGE_OK ? "" : reply->sentence);
}

static void handle_quit(Model *model, const Message *reply) {
    game_state_read_score(&model->game, reply);
    buffer_add_text(notice_start(model), game_state_leaving_resigns(&model->game)
                                             ? "Leaving has resigned the round."
                                             : "");
    notice_finish(model);
}

static void handle_adjourn(Model *model, const Message *reply) {
    if (reply->kind == MESSAGE_OK) {
        model->token[0] = '\0';
        notice_tell(model, NOTICE_FINISHED,
                    "The game is kept. Find it in My games, or add this flag: --resume=%s",
                    model->game.code);
    } else if (model->game.code[0]) {
        notice_tell(model, NOTICE_FAILED, "%s Your seat is still held.", reply->sentence);
    } else {
        notice_tell(model, NOTICE_FINISHED, "%s", ""); // the seat was refused first
    }
}

static void handle_withdrawal(Model *model, const Message *reply UNUSED) {
    model->token[0] = '\0';
    notice_tell(model, NOTICE_FINISHED, "You have withdrawn.");
}

static void handle_said(Model *model, const Message *reply) {
    model->chat_seq = larger(model->chat_seq, message_number(reply, "seq"));
    notice_chat_outcome(model, reply->kind == MESSAGE_OK ? NULL : reply->sentence);
}

static void tell_refusal(Model *model, const Message *error) {
    notice_tell(model, NOTICE_REFUSED, "%s", error->sentence);
}

static void tell_failure(Model *model, const Message *error) {
    notice_tell(model, NOTICE_FAILED, "%s", error->sentence);
}

// Someone who follows an invitation again, the next day, wants their own seat back. And a code that
// is no game's may be a tournament's.
static bool retry_join_another_way(Model *model, const Message *error) {
    GameChoice *choice = &model->choice;
    if (choice->kind != CHOICE_JOIN || !model->identity.id[0]) return false;
    if (strcmp(error->word, "GAME_FULL") == 0)
        choice->kind = CHOICE_RESUME;
    else if (strcmp(error->word, "NO_SUCH_GAME") == 0)
        choice->kind = CHOICE_ENTER;
    else
        return false;
    problem_describe(&model->refusal, "%s", error->sentence);
    choice->was_join = true;
    request_entry(model);
    return true;
}

static void handle_refused_entry(Model *model, const Message *error) {
    if (model->stage != STAGE_ENTERING) return;
    // Someone took the free seat just as the player asked to join another game.
    if (model_is_player(model) && model->game.phase != PHASE_WAITING) {
        model->stage = STAGE_IN_GAME;
        return;
    }
    if (model->is_changing_games) { // the refusal has left the player in their own game
        model->is_changing_games = false;
        model->stage = STAGE_IN_GAME;
        model->choice.kind = CHOICE_NEW;
        notice_tell(model, NOTICE_REFUSED, "%s", error->sentence);
        return;
    }
    if (retry_join_another_way(model, error)) return;
    GameChoice *choice = &model->choice;
    const bool is_seat_gone = strcmp(error->word, "BAD_TOKEN") == 0;
    const bool is_by_code = choice->kind == CHOICE_RESUME && strcmp(choice->code, choice->key) == 0;
    const bool is_unknown = strcmp(error->word, "NO_SUCH_GAME") == 0 ||
                            (choice->was_join && strcmp(error->word, "NO_SUCH_TOURNAMENT") == 0);
    if (choice->was_join && (choice->kind == CHOICE_RESUME || is_unknown))
        choice->kind = CHOICE_JOIN; // `refusal` still holds the reason why JOIN failed
    else
        problem_describe(&model->refusal, "%s",
                         !is_seat_gone ? error->sentence
                         : is_by_code  ? "You have no seat in that game."
                                       : "That game has ended.");
    if (strcmp(error->word, "NOT_ALLOWED") == 0 && model->features.is_members_only &&
        !model->identity.is_key_given)
        problem_describe(&model->refusal, "%s The flag for it is --key.", error->sentence);
    const bool may_have_ended =
        choice->kind == CHOICE_RESUME
            ? choice->code[0] != '\0'
            : model->is_full_screen && choice->kind != CHOICE_REPLAY && is_unknown;
    if (may_have_ended) {
        request_rounds(model, ASKED_OUTCOME,
                       choice->kind == CHOICE_RESUME ? choice->code : choice->key);
        return;
    }
    model->stage = STAGE_LOBBY;
    model->token[0] = '\0';
    notice_tell(model, NOTICE_NOT_ENTERED, "%s", model->refusal.text);
}

static void handle_refused_return(Model *model, const Message *error) {
    if (model->tournament[0] || strcmp(error->word, "NOT_ALLOWED") == 0) tell_failure(model, error);
    if (model->stage != STAGE_IN_GAME) return;
    go_online(model);
    if (!model_waits_for_stranger(model)) {
        request_rounds(model, ASKED_OUTCOME, model->game.code);
        return;
    }
    // Only a place in the queue has lapsed, so it is taken again.
    model->stage = STAGE_ENTERING;
    model->choice.kind = CHOICE_NEW;
    model->choice.settings = model->game.terms;
    request_entry(model);
}

static void handle_refused_action(Model *model, const Message *error) {
    model->action.kind = ACTION_NONE;
    notice_tell(model, NOTICE_REFUSED, "%s",
                strcmp(error->word, "GAME_OVER") == 0 ? "This round is over."
                : strcmp(error->word, "STALE") == 0
                    ? "The game has just changed, so that was not done."
                    : error->sentence);
}

static void handle_refused_leaving(Model *model, const Message *error) {
    if (strcmp(error->word, "STALE") != 0) {
        model_quit(model); // quitting a second time does not wait
        return;
    }
    model->stage = STAGE_IN_GAME;
    model->give_up_ms = NEVER;
    handle_refused_action(model, error);
}

// A seat is given up only when the server says that it is gone.
static bool is_worth_retrying(const Model *model, Asked asked, const char *code) {
    if (asked == ASKED_RETURN || (asked == ASKED_ENTRY && model->choice.kind == CHOICE_RESUME))
        return strcmp(code, "BAD_TOKEN") != 0 && strcmp(code, "NO_SUCH_GAME") != 0 &&
               strcmp(code, "NOT_LOGGED_IN") != 0 && strcmp(code, "NOT_ALLOWED") != 0 &&
               strcmp(code, "NO_SUCH_TOURNAMENT") != 0;
    return (asked == ASKED_ENTRY || asked == ASKED_ACTION) && strcmp(code, "STORAGE") == 0;
}

static void retry_soon(Model *model, const Message *error) {
    model->retry_ms = model->now_ms + RETRY_AFTER_MS;
    if (!model->is_retrying) notice_tell(model, NOTICE_NEWS, "%s Retrying...", error->sentence);
    model->is_retrying = true;
}

// What handles the OK of each request, and what handles its ERR. NULL ignores it.
static void (*const handlers[][2])(Model *model, const Message *reply) = {
    [ASKED_HELLO] = {handle_hello, tell_failure},
    [ASKED_NAME] = {NULL, tell_refusal},
    [ASKED_ENTRY] = {handle_entry, handle_refused_entry},
    [ASKED_RETURN] = {handle_return, handle_refused_return},
    [ASKED_ACTION] = {handle_action, handle_refused_action},
    [ASKED_SAY] = {handle_said, handle_said},
    [ASKED_HINT] = {handle_hint, tell_refusal},
    [ASKED_LIST] = {handle_list, handle_list},
    [ASKED_QUIT] = {handle_quit, handle_refused_leaving},
    [ASKED_ADJOURN] = {handle_adjourn, handle_adjourn},
    [ASKED_LOGIN] = {people_handle_login, people_handle_login},
    [ASKED_REGISTER] = {people_handle_login, NULL},
    [ASKED_REKEY] = {people_handle_rekey, tell_refusal},
    [ASKED_RENAME] = {people_handle_rename, tell_refusal},
    [ASKED_TABLE] = {people_handle_table, people_handle_table},
    [ASKED_PEOPLE] = {people_handle_invitee, people_handle_invitee},
    [ASKED_DECLINE] = {NULL, tell_refusal},
    [ASKED_RIVALRY] = {people_handle_rivalry, NULL},
    [ASKED_ROUNDS] = {handle_rounds, tell_refusal},
    [ASKED_REVIEW] = {handle_review, tell_refusal},
    [ASKED_WITHDRAW] = {handle_withdrawal, tell_refusal},
    [ASKED_NEIGHBOURS] = {watching_handle_list, tell_refusal},
    [ASKED_SWITCH] = {watching_handle_switch, tell_refusal},
    [ASKED_OUTCOME] = {handle_outcome, handle_outcome},
};

void model_receive(Model *model, char *line) {
    Message message;
    if (model->stage == STAGE_DONE) return;
    if (!message_read(line, &message)) {
        if (!model->was_ever_online && !model->parting.text[0])
            problem_describe(&model->parting, "what answers there is not a ttt-server's game port");
        return;
    }
    if (message.kind == MESSAGE_EVENT) {
        handle_event(model, &message);
        offer_draw_if_unwinnable(model);
    }
    // The link sends PINGs of its own.
    if (message.kind == MESSAGE_EVENT || message.kind == MESSAGE_COMMENT ||
        message_is(&message, MESSAGE_OK, "PING") || model->awaited_count == 0)
        return;
    const Asked asked = model->awaited[0];
    memmove(model->awaited, model->awaited + 1, --model->awaited_count * sizeof asked);
    const bool is_error = message.kind != MESSAGE_OK;
    if (!is_error && model->retry_ms == NEVER && asked != ASKED_NAME && asked != ASKED_REGISTER)
        model->is_retrying = false;
    if (is_error && is_worth_retrying(model, asked, message.word))
        retry_soon(model, &message);
    else if (handlers[asked][is_error])
        handlers[asked][is_error](model, &message);
    if (model->entry_waits && model->stage == STAGE_ENTERING) request_entry(model);
    if (asked != ASKED_ACTION || strcmp(message.word, "MOVE") == 0) offer_draw_if_unwinnable(model);
}
