#include "client/model/internal.h"

void tournament_handle_entry(Model *model, const Message *reply) {
    const bool is_first = model->stage == STAGE_ENTERING;
    text_copy(model->tournament, sizeof model->tournament, message_text(reply, "tournament"));
    // The tournament's code serves as the token, because ENTER with it regains the seat.
    text_copy(model->token, sizeof model->token, model->tournament);
    // A round that is still running is sent again.
    if (model->game.phase == PHASE_PLAYING) model->game.phase = PHASE_WAITING;
    if (!is_first) return;
    model->stage = STAGE_IN_GAME;
    Buffer *text = notice_start(model);
    const bool is_over = strcmp(message_text(reply, "phase"), "done") == 0;
    buffer_add_text(text, is_over ? "You were in: " : "You are in: ");
    narrate_tournament(text, reply);
    buffer_add_text(text, is_over ? "." : ". Stay connected: each round starts by itself.");
    notice_send(model, NOTICE_NEWS);
}

static void tell_pairing(Model *model, const Message *event) {
    const bool is_x = strcmp(message_text(event, "x_player"), model->identity.id) == 0;
    const char *opponent = message_text(event, is_x ? "o_name" : "x_name");
    const bool is_this_game = strcmp(message_text(event, "game"), model->game.code) == 0;
    if (is_this_game) game_state_read_score(&model->game, event);
    // A pairing made during our round is with someone who has gone, and is forfeited at once.
    if (strcmp(event->word, "PAIRED") == 0 && !is_this_game && model->game.phase == PHASE_PLAYING)
        return;
    if (strcmp(event->word, "PAIRED") == 0)
        notice_tell(model, NOTICE_NEWS, "Next opponent: %s.", opponent);
    else
        notice_tell(model, NOTICE_NEWS, "Round %s against %s is %s by forfeit.",
                    message_text(event, "round"), opponent,
                    (message_choice(event, "result", status_words) == STATUS_X_WIN) == is_x
                        ? "won"
                        : "lost");
}

static void request_standings(Model *model, const char *code) {
    table_start(&model->table, TABLE_STANDINGS);
    request_line(model, ASKED_TABLE, "STANDINGS %s", code);
}

bool tournament_handle_event(Model *model, const Message *event) {
    if (!model->tournament[0] || strcmp(message_text(event, "tournament"), model->tournament) != 0)
        return false;
    if (strcmp(event->word, "START") == 0) {
        if (strcmp(message_text(event, "game"), model->game.code) != 0)
            model->chat_seq = model->auto_drawn_round = 0;
        if (!fail_unless_valid(model, game_state_read_snapshot(&model->game, event, model->now_ms)))
            return true;
        tell_game(model, NOTICE_STARTED);
        if (!model_awaits(model, ASKED_ACTION)) request_action(model);
    } else if (strcmp(event->word, "PAIRED") == 0 || strcmp(event->word, "RESULT") == 0) {
        tell_pairing(model, event);
    } else if (strcmp(event->word, "CLOSED") == 0) {
        model->game.phase = PHASE_WAITING;
        model->game.turn = MARK_NONE;
        model->game.offer = OFFER_NONE;
        notice_tell(model, NOTICE_NEWS, "The pairing was ended, and this round does not count.");
    } else if (strcmp(event->word, "ABSENT") == 0) {
        model->is_absent = true;
        notice_tell(model, NOTICE_NEWS,
                    "You count as absent, and forfeit your pairings until you %s.",
                    model->is_full_screen ? "press e" : "type enter");
    } else if (strcmp(event->word, "FINISHED") == 0 && !model->has_tournament_ended) {
        model->has_tournament_ended = true;
        if (!model_awaits(model, ASKED_TABLE)) request_standings(model, model->tournament);
    }
    return true;
}

void tournament_handle_standings(Model *model) {
    if (!model->has_tournament_ended || model->stage != STAGE_IN_GAME) return;
    if (!model->table.is_final && model->table.heading[0]) { // it was asked for before the end
        request_standings(model, model->tournament);
        return;
    }
    Buffer *text = notice_start(model);
    buffer_add_text(text, "The tournament is over.\n");
    table_write(&model->table, model->now_ms, text);
    model->token[0] = '\0';
    notice_send(model, NOTICE_FINISHED);
}

bool model_ask_standings(Model *model, const char *code) {
    if (!request_has_room(model) || model_is_greeting(model) || model_awaits(model, ASKED_TABLE))
        return false;
    request_standings(model, code);
    return true;
}

void model_enter_again(Model *model) {
    if (!model->tournament[0] || !request_has_room(model)) return;
    model->is_absent = false;
    request_return(model);
    notice_tell(model, NOTICE_NEWS, "You are back in.");
}

void model_withdraw(Model *model) {
    if (!model->tournament[0] || !request_has_room(model)) return;
    request_line(model, ASKED_WITHDRAW, "WITHDRAW %s", model->tournament);
}

void model_watch_neighbour(Model *model, bool is_next) {
    if (model_is_player(model) || model->stage != STAGE_IN_GAME || !request_has_room(model) ||
        model_awaits(model, ASKED_NEIGHBOURS))
        return;
    model->wants_next_game = is_next;
    if (model->game.tournament[0])
        request_line(model, ASKED_NEIGHBOURS, "PAIRINGS %s running=yes", model->game.tournament);
    else
        request_line(model, ASKED_NEIGHBOURS, "LIST");
}

static bool comes_before(const char *code, const char *other, bool is_forwards) {
    return is_forwards ? strcmp(code, other) < 0 : strcmp(code, other) > 0;
}

// Picks the next game in the order of the codes, which stays the same as games come and go.
void watching_handle_list(Model *model, const Message *reply UNUSED) {
    const GameList *list = &model->list;
    const bool is_forwards = model->wants_next_game;
    const char *nearest = NULL;
    const char *first = NULL;
    game_list_complete(&model->list);
    for (const ListedGame *game = list->games; game < list->games + list->count; game++) {
        if (game->kind != LISTED_RUNNING || strcmp(game->code, model->game.code) == 0) continue;
        if (!first || comes_before(game->code, first, is_forwards)) first = game->code;
        if (comes_before(model->game.code, game->code, is_forwards) &&
            (!nearest || comes_before(game->code, nearest, is_forwards)))
            nearest = game->code;
    }
    if (!first) {
        notice_tell(model, NOTICE_REFUSED, "No other game is being played just now.");
        return;
    }
    request_line(model, ASKED_SWITCH, "WATCH %s", nearest ? nearest : first);
}

void watching_handle_switch(Model *model, const Message *reply) {
    if (!fail_unless_valid(model, game_state_read_snapshot(&model->game, reply, model->now_ms)))
        return;
    model->chat_seq = 0;
    tell_game(model, NOTICE_CAUGHT_UP);
}
