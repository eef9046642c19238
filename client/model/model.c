// What the player wants, and what becomes of it as the link comes and goes.
//
// The problem. When a connection drops, the client cannot know whether its last command was run.
// Sending it again might play a move twice, and not sending it might lose the move.
//
// The guarantee. An action takes effect at most once, and only in the position that its player saw.
//
// The way. The model keeps the action, with that position, until a reply comes. Each new connection
// starts with HELLO and RESUME, whose snapshot says where the game stands. If it stands where it
// did, the action is sent again; if not, it either got through or no longer applies
// (request_action). The command also names that position, in case the game moves on while the
// command is on its way. docs/architecture.md has a diagram of the stages.
#include "client/model/model.h"

#include "client/model/internal.h"

void model_init(Model *model, Notify *notify, void *context) {
    *model = (Model){.notify = notify,
                     .context = context,
                     .hint = NO_CELL,
                     .give_up_ms = NEVER,
                     .retry_ms = NEVER};
    model->game = model->reviewed = game_state_new(&(Settings){.rules = rules_for_size(MIN_SIZE)});
}

void model_free(Model *model) {
    buffer_free(&model->table.rows);
    replay_free(&model->replay);
    buffer_free(&model->outgoing);
    buffer_free(&model->unconfirmed_chat);
    buffer_free(&model->sentence);
}

// A replay needs no connection once its rounds have arrived.
static bool game_needs_link(const Model *model) {
    return model->stage == STAGE_IN_GAME && model->choice.kind != CHOICE_REPLAY;
}

void model_forget_link(Model *model) {
    model->is_linked = model->is_online = model->is_changing_games = false;
    model->retry_ms = NEVER;
    model->awaited_count = 0;
    model->identity.id[0] = model->topics[0] = '\0';
    model->list.arriving = 0;
    model->parting.text[0] = '\0';
    buffer_clear(&model->unconfirmed_chat);
    buffer_clear(&model->outgoing);
}

bool model_forget_server(Model *model) {
    if (model_waits_for_stranger(model)) {
        model->stage = STAGE_ENTERING;
        model->choice.kind = CHOICE_NEW;
        model->choice.settings = model->game.terms;
        model->token[0] = '\0';
    }
    model->give_up_ms = NEVER; // so the player is not told that they have reconnected
    if (!model->identity.is_key_given) model->identity.key[0] = '\0';
    return !model_is_player(model) &&
           (model->stage != STAGE_ENTERING || model->choice.kind != CHOICE_RESUME);
}

void model_link_up(Model *model) {
    model_forget_link(model);
    model->is_linked = true;
    request_line(model, ASKED_HELLO, "HELLO 1");
    request_login(model);
    if (model->stage == STAGE_ENTERING) request_entry(model);
    if (game_needs_link(model)) request_return(model);
}

static void finish_without_reply(Model *model) {
    buffer_add_text(notice_start(model), model_is_player(model)
                                             ? "The server did not hear you leave. It will free "
                                               "the seat by itself."
                                             : "");
    notice_finish(model);
}

void model_link_down(Model *model, const char *cause) {
    while (model->is_full_screen && model->stage != STAGE_DONE &&
           model->unconfirmed_chat.length > 0)
        notice_chat_outcome(model, "The connection dropped, so that may not have been sent.");
    Problem why = model->parting;
    if (!why.text[0]) problem_describe(&why, "%s", cause);
    model_forget_link(model);
    if (model->stage == STAGE_DONE) return;
    if (model->stage == STAGE_QUITTING) {
        finish_without_reply(model);
    } else if (!model->was_ever_online) {
        notice_tell(model, NOTICE_UNREACHABLE, "%s", why.text);
    } else if (model->give_up_ms == NEVER &&
               (model->stage != STAGE_IN_GAME || game_needs_link(model))) {
        model->give_up_ms = model->now_ms + GIVE_UP_AFTER_MS;
        notice_tell(model, NOTICE_NEWS, "Connection lost (%s). Reconnecting...", why.text);
    }
}

int64_t model_deadline_ms(const Model *model) {
    if (model->stage == STAGE_LOBBY || model->stage == STAGE_DONE) return NEVER;
    return smaller(model->give_up_ms, model->retry_ms);
}

static void retry(Model *model) {
    model->retry_ms = NEVER;
    if (model->stage == STAGE_ENTERING)
        request_entry(model);
    else if (model->is_online)
        request_action(model);
    else if (game_needs_link(model))
        request_return(model);
}

void model_tick(Model *model) {
    if (model->now_ms < model_deadline_ms(model)) return;
    if (model->now_ms < model->give_up_ms)
        retry(model);
    else if (model->stage == STAGE_QUITTING)
        finish_without_reply(model);
    else
        notice_tell(model, NOTICE_FAILED, "The server has not answered for %d minutes.%s",
                    GIVE_UP_AFTER_MS / 60000,
                    model->tournament[0]     ? " Once it is back, enter again."
                    : model_is_player(model) ? " Once it is back, try: ttt-client --resume"
                                             : "");
}

void model_enter(Model *model, const GameChoice *choice) {
    if (model->stage != STAGE_LOBBY) return;
    model->stage = STAGE_ENTERING;
    model->choice = *choice;
    text_make_safe(model->choice.key);
    model->choice.settings.rules = game_choice_rules(&choice->settings);
    if (model->give_up_ms != NEVER) model->give_up_ms = model->now_ms + GIVE_UP_AFTER_MS;
    if (model->is_linked) request_entry(model);
}

void model_act(Model *model, ActionKind kind, int row, int column) {
    if (model->stage != STAGE_IN_GAME) return;
    // An action that has not been sent yet may be replaced by a new one.
    if (model->action.kind != ACTION_NONE && model->action.was_sent) {
        notice_tell(model, NOTICE_REFUSED, "The server has not yet confirmed what you did last.");
        return;
    }
    const GameState *game = &model->game;
    if (!model->is_online && kind == ACTION_MOVE && game->phase == PHASE_PLAYING &&
        !game_state_is_your_turn(game)) {
        notice_tell(model, NOTICE_REFUSED, "It is not your turn.");
        return;
    }
    model->action = (Action){kind, row, column, condition_of(game, kind), false};
    if (!model->is_online)
        notice_tell(model, NOTICE_NEWS, "That will be sent once the server is back.");
    request_action(model);
}

bool model_say(Model *model, const char *text) {
    const size_t count = text_count_characters(text);
    if (text_check(text, strlen(text)) != TEXT_OK) {
        notice_tell(model, NOTICE_REFUSED, "Chat must be plain UTF-8 text.");
    } else if (count == 0 || count > MAX_CHAT_CHARS) {
        notice_tell(model, NOTICE_REFUSED,
                    "A message has 1 to %d characters, and this one has %zu.", MAX_CHAT_CHARS,
                    count);
    } else if (model->stage == STAGE_DONE) {
        notice_tell(model, NOTICE_REFUSED, "Not sent, as the game has ended: %s", text);
    } else if (!request_has_room(model)) {
        notice_tell(model, NOTICE_REFUSED, "Not sent, as the server is not answering: %s", text);
    } else {
        request_line(model, ASKED_SAY, "SAY %s", text);
        buffer_add(&model->unconfirmed_chat, text, strlen(text) + 1);
        return true;
    }
    return false;
}

static bool may_ask(const Model *model, Asked asked) {
    return request_has_room(model) && !model_awaits(model, asked);
}

void model_ask_hint(Model *model) {
    if (may_ask(model, ASKED_HINT)) request_line(model, ASKED_HINT, "SOLVE");
}

bool model_needs_refresh(Model *model, const char *topics) {
    if (!may_ask(model, ASKED_LIST) || model_awaits(model, ASKED_TABLE) || model_is_greeting(model))
        return false;
    const bool is_new = strcmp(model->topics, topics) != 0;
    const bool is_due = is_new || model->has_news;
    if (is_new) request_line(model, ASKED_SUBSCRIBE, "SUBSCRIBE %s", topics);
    text_copy(model->topics, sizeof model->topics, topics);
    model->has_news = false;
    return is_due && *topics;
}

void model_ask_list(Model *model) {
    if (may_ask(model, ASKED_LIST)) request_line(model, ASKED_LIST, "LIST");
}

void model_ask_lobby(Model *model) {
    if (!may_ask(model, ASKED_LIST)) return;
    if (model->identity.id[0]) request_line(model, ASKED_MORE_LIST, "GAMES");
    request_line(model, ASKED_MORE_LIST, "TOURNAMENTS");
    request_line(model, model->identity.id[0] ? ASKED_MORE_LIST : ASKED_LIST, "LIST");
    if (model->identity.id[0]) request_line(model, ASKED_LIST, "PLAYERS");
}

void model_join_instead(Model *model, const char *code) {
    if (!model_waits_for_stranger(model) || !request_has_room(model)) return;
    model->stage = STAGE_ENTERING;
    model->choice.kind = CHOICE_JOIN;
    model->is_changing_games = true;
    game_choice_set_code(&model->choice, code);
    text_make_safe(model->choice.key);
    request_entry(model);
}

static void start_quitting(Model *model) {
    model->stage = STAGE_QUITTING;
    model->give_up_ms = model->now_ms + QUIT_WITHIN_MS;
}

void model_quit(Model *model) {
    if (model->stage == STAGE_DONE) return;
    const bool has_seat = model_is_player(model) || model->stage == STAGE_ENTERING;
    if (model->stage == STAGE_QUITTING || !has_seat || !model->is_linked) {
        finish_without_reply(model);
        return;
    }
    start_quitting(model);
    request_line(model, ASKED_QUIT, "QUIT");
}

void model_leave(Model *model) {
    if (model->stage != STAGE_IN_GAME || !model_is_player(model) || model->tournament[0] ||
        !model->is_online || game_state_leaving_resigns(&model->game)) {
        model_quit(model);
        return;
    }
    start_quitting(model);
    request_line(model, ASKED_QUIT, "LEAVE if=%s", condition_of(&model->game, ACTION_NONE).text);
}

void model_adjourn(Model *model) {
    start_quitting(model);
    request_line(model, ASKED_ADJOURN, "ADJOURN");
}

// Once the series has ended there is no connection, but its last round is still here.
void model_ask_rounds(Model *model) {
    if (model->stage == STAGE_IN_GAME && may_ask(model, ASKED_ROUNDS))
        request_rounds(model, ASKED_ROUNDS, model->game.code);
    if (model->stage != STAGE_DONE || model->game.phase != PHASE_OVER) return;
    replay_take_round(&model->replay, &model->game, &model->reviewed);
    notice_tell(model, NOTICE_REVIEWABLE, "%s", "");
}

void model_ask_review(Model *model) {
    if (!may_ask(model, ASKED_REVIEW)) return;
    model->review = (Review){.rules = model->game.board.rules};
    request_line(model, ASKED_REVIEW, "REVIEW");
}

bool model_awaits(const Model *model, Asked asked) {
    for (size_t i = 0; i < model->awaited_count; i++)
        if (model->awaited[i] == asked) return true;
    return false;
}

bool model_is_busy(const Model *model) {
    return model->stage == STAGE_ENTERING || model->stage == STAGE_QUITTING ||
           model->action.kind != ACTION_NONE || model_awaits(model, ASKED_SAY) ||
           model_awaits(model, ASKED_HINT) || model_awaits(model, ASKED_REVIEW);
}

bool model_invites(const Model *model) {
    return model_is_player(model) && model->game.terms.opponent == VS_FRIEND &&
           !model->game.terms.invitee && !model->tournament[0] && model->choice.kind != CHOICE_JOIN;
}

const char *model_waiting_text(const Model *model) {
    if (!model_is_player(model) || model->tournament[0]) return "Waiting for the game to start...";
    if (model_invites(model)) return "Waiting for your friend...";
    if (model->game.terms.invitee && model->choice.kind != CHOICE_JOIN)
        return "Your challenge is sent. Waiting for an answer...";
    return model->choice.kind == CHOICE_JOIN ? "Waiting for the other player to come back..."
                                             : "Waiting for an opponent...";
}
