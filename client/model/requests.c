#include "client/model/requests.h"

#include <assert.h>

Buffer *request_start(Model *model, Asked asked, const char *verb) {
    assert(model->awaited_count < MAX_AWAITED_REPLIES);
    model->awaited[model->awaited_count++] = asked;
    buffer_add_text(&model->outgoing, verb);
    return &model->outgoing;
}

void request_send(Model *model) {
    buffer_add_char(&model->outgoing, '\n');
}

// Half of the room is kept for an entry, an action and QUIT.
bool request_has_room(const Model *model) {
    return model->is_online && model->awaited_count < MAX_AWAITED_REPLIES / 2;
}

static void add_settings(Buffer *command, const GameChoice *choice) {
    const Settings *settings = &choice->settings;
    buffer_printf(command, " %d", settings->n);
    field_word(command, "vs", opponent_words[settings->opponent]);
    field_number(command, "k", (uint64_t)settings->k);
    field_clock(command, settings->clock);
    if (settings->opponent != VS_ANYONE) field_word(command, "first", first_words[settings->first]);
    if (settings->opponent == VS_COMPUTER)
        field_word(command, "level", level_words[settings->level]);
    if (settings->opponent == VS_SELF && choice->other_name[0])
        field_text(command, "other", choice->other_name);
}

void request_entry(Model *model) {
    static const char *const verbs[] = {[CHOICE_NEW] = "NEW",
                                        [CHOICE_JOIN] = "JOIN",
                                        [CHOICE_RESUME] = "RESUME",
                                        [CHOICE_WATCH] = "WATCH",
                                        [CHOICE_REPLAY] = "REPLAY"};
    const GameChoice *choice = &model->choice;
    if (choice->name[0]) {
        buffer_add_text(request_start(model, ASKED_NAME, "NAME "), choice->name);
        request_send(model);
    }
    history_free(&model->history);
    Buffer *command = request_start(model, ASKED_ENTRY, verbs[choice->kind]);
    if (choice->kind == CHOICE_NEW)
        add_settings(command, choice);
    else
        buffer_printf(command, " %s", choice->key);
    request_send(model);
}

void request_return(Model *model) {
    if (model_is_player(model))
        buffer_add_text(request_start(model, ASKED_RETURN, "RESUME "), model->token);
    else
        buffer_add_text(request_start(model, ASKED_RETURN, "WATCH "), model->game.code);
    request_send(model);
}

void request_action(Model *model) {
    static const char *const verbs[] = {[ACTION_MOVE] = "MOVE",
                                        [ACTION_RESIGN] = "RESIGN",
                                        [ACTION_DRAW] = "DRAW",
                                        [ACTION_AGAIN] = "AGAIN"};
    Action *action = &model->action;
    const GameState *game = &model->game;
    if (action->kind == ACTION_NONE || !model->is_online || model->stage != STAGE_IN_GAME) return;

    // If the game has moved on, the action either got through or no longer applies.
    // So a move is never played twice, nor into a position that its player has not seen.
    if (action->round != game->round || action->phase != game->phase ||
        (action->kind != ACTION_RESIGN && action->move_count != game->move_count)) {
        action->kind = ACTION_NONE;
        return;
    }
    action->was_sent = true;
    Buffer *command = request_start(model, ASKED_ACTION, verbs[action->kind]);
    if (action->kind == ACTION_MOVE) buffer_printf(command, " %d,%d", action->row, action->column);
    request_send(model);
}
