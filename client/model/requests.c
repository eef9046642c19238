#include "client/model/internal.h"

Buffer *request_start(Model *model, Asked asked, const char *verb) {
    assert(model->awaited_count < MAX_AWAITED_REPLIES);
    model->awaited[model->awaited_count++] = asked;
    buffer_add_text(&model->outgoing, verb);
    return &model->outgoing;
}

void request_send(Model *model) {
    buffer_add_char(&model->outgoing, '\n');
}

void request_line(Model *model, Asked asked, const char *format, ...) {
    BUFFER_FORMAT(request_start(model, asked, ""), format);
    request_send(model);
}

// Half of the `awaited` queue is reserved for an entry, an action and QUIT.
bool request_has_room(const Model *model) {
    return model->is_online && model->awaited_count < MAX_AWAITED_REPLIES / 2;
}

static void add_settings(Buffer *command, const Model *model) {
    const GameChoice *choice = &model->choice;
    const Settings *settings = &choice->settings;
    field_rules_words(command, settings->rules);
    field_word(command, "vs", opponent_words[settings->opponent]);
    if (settings->invitee) buffer_printf(command, " invite=p%u", settings->invitee);
    field_clock(command, settings->clock);
    if (settings->is_rated) field_word(command, "rated", "yes");
    if (settings->hold_s > 0 && !model->identity.is_guest)
        field_number(command, "hold", (uint64_t)settings->hold_s);
    if (settings->opponent != VS_ANYONE) field_word(command, "first", first_words[settings->first]);
    if (settings->opponent == VS_COMPUTER)
        field_word(command, "level", level_words[settings->level]);
    if (settings->opponent == VS_COMPUTER && settings->has_seed)
        field_number(command, "seed", settings->seed);
    if (choice->opening.count > 0)
        field_cells(command, "from", choice->opening.cells, choice->opening.count,
                    settings->rules.n);
    if (settings->opponent == VS_SELF && choice->other_name[0])
        field_text(command, "other", choice->other_name);
}

void request_login(Model *model) {
    if (!model->identity.key[0]) return;
    request_line(model, ASKED_LOGIN, "LOGIN %s", model->identity.key);
}

void request_rounds(Model *model, Asked asked, const char *code) {
    replay_free(&model->replay);
    request_line(model, asked, "REPLAY %s", code);
}

bool request_earlier_rounds(Model *model, Asked asked, const Message *reply) {
    if (!message_has(reply, "earlier") || replay_count(&model->replay) == MAX_REPLAYED_ROUNDS) {
        replay_sort(&model->replay);
        return false;
    }
    request_line(model, asked, "REPLAY %s earlier=%s", message_text(reply, "game"),
                 message_text(reply, "earlier"));
    return true;
}

// A logged-in player already has a name. If REGISTER is refused, we play as a guest.
static void request_name_and_registration(Model *model) {
    const GameChoice *choice = &model->choice;
    const Identity *identity = &model->identity;
    if (identity->id[0]) return;
    if (choice->name[0]) request_line(model, ASKED_NAME, "NAME %s", choice->name);
    if ((choice->kind == CHOICE_NEW || choice->kind == CHOICE_JOIN ||
         choice->kind == CHOICE_ENTER) &&
        !identity->is_guest && !identity->key[0])
        request_line(model, ASKED_REGISTER, "REGISTER");
}

void request_entry(Model *model) {
    static const char *const verbs[] = {
        [CHOICE_NEW] = "NEW",     [CHOICE_JOIN] = "JOIN",     [CHOICE_RESUME] = "RESUME",
        [CHOICE_WATCH] = "WATCH", [CHOICE_REPLAY] = "REPLAY", [CHOICE_ENTER] = "ENTER"};
    const GameChoice *choice = &model->choice;
    model->entry_waits = model_is_greeting(model);
    if (model->entry_waits) return;
    if (choice->kind == CHOICE_REPLAY && !choice->key[0]) { // the latest series
        table_start(&model->table, TABLE_SERIES);
        request_line(model, ASKED_TABLE, "GAMES");
        return;
    }
    if (choice->kind == CHOICE_NEW && choice->invitee[0] && !choice->settings.invitee) {
        request_line(model, ASKED_PEOPLE, "PLAYERS");
        return;
    }
    request_name_and_registration(model);
    replay_free(&model->replay);
    Buffer *command = request_start(model, ASKED_ENTRY, verbs[choice->kind]);
    if (choice->kind == CHOICE_NEW)
        add_settings(command, model);
    else
        buffer_printf(command, " %s", choice->key);
    request_send(model);
}

void request_return(Model *model) {
    if (!model_is_player(model))
        request_line(model, ASKED_RETURN, "WATCH %s", model->game.code);
    else if (model->tournament[0])
        request_line(model, ASKED_RETURN, "ENTER %s", model->token);
    else
        request_line(model, ASKED_RETURN, "RESUME %s", model->token);
}

// UNDO both asks and agrees, and DECLINE both refuses and withdraws, so they depend on the offer.
Condition condition_of(const GameState *game, ActionKind kind) {
    Condition condition;
    snprintf(condition.text, sizeof condition,
             kind == ACTION_RESIGN || kind == ACTION_AGAIN   ? "%s/%u/%s"
             : kind == ACTION_UNDO || kind == ACTION_DECLINE ? "%s/%u/%s/%u/%d/%s"
                                                             : "%s/%u/%s/%u/%d",
             game->code, game->round, phase_words[game->phase], game->takebacks, game->moves.count,
             offer_words[game->offer]);
    return condition;
}

void request_action(Model *model) {
    static const char *const verbs[] = {
        [ACTION_MOVE] = "MOVE",   [ACTION_RESIGN] = "RESIGN", [ACTION_DRAW] = "DRAW",
        [ACTION_AGAIN] = "AGAIN", [ACTION_UNDO] = "UNDO",     [ACTION_DECLINE] = "DECLINE",
        [ACTION_CLAIM] = "CLAIM"};
    Action *action = &model->action;
    if (action->kind == ACTION_NONE || !model->is_online || model->stage != STAGE_IN_GAME) return;

    // If the game has moved on, the action either got through or no longer applies.
    // So a move is never played twice, nor into a position that its player has not seen.
    if (strcmp(action->meant_for.text, condition_of(&model->game, action->kind).text) != 0) {
        action->kind = ACTION_NONE;
        return;
    }
    action->was_sent = true;
    Buffer *command = request_start(model, ASKED_ACTION, verbs[action->kind]);
    if (action->kind == ACTION_MOVE) buffer_printf(command, " %d,%d", action->row, action->column);
    field_word(command, "if", action->meant_for.text);
    request_send(model);
}
