#include "client/model/internal.h"

void people_handle_hello(Model *model, const Message *reply) {
    Problem problem;
    Features *features = &model->features;
    if (!hello_is_current(reply, &problem)) notice_tell(model, NOTICE_FAILED, "%s", problem.text);
    *features = (Features){.is_members_only = message_has(reply, "members_only"),
                           .web_port = (int)smaller(message_number(reply, "web_port"), MAX_PORT)};
    text_copy(features->web_url, sizeof features->web_url, message_text(reply, "web_url"));
}

void people_handle_login(Model *model, const Message *reply) {
    Identity *identity = &model->identity;
    if (strcmp(reply->word, "BAD_KEY") == 0) {
        // An earlier LOGIN's refusal says nothing about the key that we have now.
        if (!model_awaits(model, ASKED_LOGIN)) notice_tell(model, NOTICE_KEY_REFUSED, "%s", "");
        if (model_awaits(model, ASKED_LOGIN)) return;
    }
    if (reply->kind == MESSAGE_OK) {
        text_copy(identity->id, sizeof identity->id, message_text(reply, "player"));
        text_copy(identity->name, sizeof identity->name, message_text(reply, "name"));
        if (message_has(reply, "key"))
            text_copy(identity->key, sizeof identity->key, message_text(reply, "key"));
        model->has_news = true;
        notice_tell(model, NOTICE_IDENTIFIED, "%s", "");
    } else if (strcmp(reply->word, "NOT_ALLOWED") == 0) {
        notice_tell(model, NOTICE_FAILED, "%s", reply->sentence);
    } else if (identity->is_key_given) {
        notice_tell(model, NOTICE_FAILED, "The server refused that key: %s", reply->sentence);
    } else if (strcmp(reply->word, "BAD_KEY") == 0) {
        identity->key[0] = '\0';
        notice_tell(model, NOTICE_NEWS,
                    "The server no longer knows your player. Your next game starts a new one.");
    } else {
        notice_tell(model, NOTICE_FAILED, "Cannot log in. %s", reply->sentence);
    }
}

void people_handle_rekey(Model *model, const Message *reply UNUSED) {
    text_copy(model->identity.key, sizeof model->identity.key, model->identity.new_key);
    notice_tell(model, NOTICE_IDENTIFIED, "%s", "");
    notice_tell(model, NOTICE_NEWS, "You have a new key. Your other devices will need it.");
}

void people_handle_rename(Model *model, const Message *reply) {
    text_copy(model->identity.name, sizeof model->identity.name, message_text(reply, "name"));
    notice_tell(model, NOTICE_RENAMED, "You are now %s.", model->identity.name);
}

static void replay_latest(Model *model) {
    const Row *latest = table_latest_series(&model->table);
    if (latest) {
        text_copy(model->choice.key, sizeof model->choice.key, latest->code);
        request_entry(model);
        return;
    }
    model->stage = STAGE_LOBBY;
    notice_tell(model, NOTICE_NOT_ENTERED, "You have no finished round on this server.");
}

void people_handle_table(Model *model, const Message *reply) {
    TextTable *table = &model->table;
    if (table->kind == TABLE_PROFILE && reply->kind == MESSAGE_OK)
        table_read_row(table, reply, "", model->now_ms);
    if (table->kind == TABLE_STANDINGS) table_read_heading(table, reply, model->now_ms);
    if (message_has(reply, "earlier") && table->arriving < MAX_TABLE_ROWS) {
        field_text(request_start(model, ASKED_TABLE, "GAMES"), "earlier",
                   message_text(reply, "earlier"));
        request_send(model);
        return;
    }
    table_complete(table);
    if (model->has_tournament_ended)
        tournament_handle_standings(model);
    else if (model->stage == STAGE_ENTERING && model->choice.kind == CHOICE_REPLAY &&
             !model->choice.key[0])
        replay_latest(model);
    else if (reply->kind == MESSAGE_OK)
        notice_tell(model, NOTICE_LISTED, "%s", "");
    else
        notice_tell(model, NOTICE_REFUSED, "%s", reply->sentence);
}

void people_request_rivalry(Model *model) {
    const GameState *game = &model->game;
    if (!model->is_full_screen || !model->identity.id[0] || !request_has_room(model) ||
        (game->you != YOU_X && game->you != YOU_O))
        return;
    const char *id = game->sides[mark_opponent((Mark)game->you)].player;
    if (!id[0] || strcmp(id, model->identity.id) == 0) return;
    request_line(model, ASKED_RIVALRY, "PLAYER %s", id);
}

void people_handle_rivalry(Model *model, const Message *reply) {
    model->rivalry =
        (Rivalry){message_has(reply, "your_wins"), message_number(reply, "your_wins"),
                  message_number(reply, "your_losses"), message_number(reply, "your_draws")};
}

void people_request_chat(Model *model) {
    if (!request_has_room(model) || !opponent_is_person(model->game.terms.opponent)) return;
    field_number(request_start(model, ASKED_CHAT, "CHAT"), "after", (uint64_t)model->chat_seq);
    request_send(model);
}

void model_log_in(Model *model, const char *key) {
    text_copy(model->identity.key, sizeof model->identity.key, key);
    if (model->is_linked) request_login(model);
}

void model_replace_key(Model *model, const char *new_key) {
    if (model_awaits(model, ASKED_REKEY) || !request_has_room(model)) return;
    text_copy(model->identity.new_key, sizeof model->identity.new_key, new_key);
    request_line(model, ASKED_REKEY, "REKEY key=%s", new_key);
}

void model_rename(Model *model, const char *name) {
    if (!request_has_room(model)) return;
    request_line(model, ASKED_RENAME, "NAME %s", name);
}

bool model_ask_table(Model *model, TableKind kind, Rules rules) {
    if (!request_has_room(model) || model_is_greeting(model) || model_awaits(model, ASKED_TABLE))
        return false;
    table_start(&model->table, kind);
    if (kind != TABLE_RANKING && !model->identity.id[0]) {
        table_complete(&model->table);
        return true;
    }
    Buffer *command = request_start(model, ASKED_TABLE,
                                    kind == TABLE_SERIES    ? "GAMES"
                                    : kind == TABLE_PROFILE ? "PLAYER"
                                                            : "RANKING");
    if (kind == TABLE_RANKING) field_rules_words(command, rules);
    request_send(model);
    return true;
}

void people_handle_invitee(Model *model, const Message *reply UNUSED) {
    GameChoice *choice = &model->choice;
    Buffer *text = notice_start(model);
    size_t count = 0;
    game_list_complete(&model->list);
    if (model->stage != STAGE_ENTERING) return;
    buffer_printf(text, "You know several people called %s. Give one's id:", choice->invitee);
    for (const ListedGame *each = model->list.games; each < model->list.games + model->list.count;
         each++) {
        if (each->kind != LISTED_PERSON || strcasecmp(each->players, choice->invitee) != 0)
            continue;
        buffer_printf(text, " p%u", choice->settings.invitee = each->terms.invitee);
        count++;
    }
    if (count == 1) {
        request_entry(model);
        return;
    }
    model->stage = STAGE_LOBBY;
    if (count > 1)
        notice_send(model, NOTICE_NOT_ENTERED);
    else
        notice_tell(model, NOTICE_NOT_ENTERED,
                    "You have played nobody called %s on this server. Give their id, like p42, or "
                    "use --invite.",
                    choice->invitee);
}

void people_handle_challenge(Model *model, const Message *event) {
    const bool is_refusal = strcmp(event->word, "REFUSED") == 0;
    Buffer *text = notice_start(model);
    buffer_printf(text, is_refusal ? "%s declines your challenge." : "%s challenges you to ",
                  message_text(event, "name"));
    if (!is_refusal) narrate_terms_in(text, event);
    if (!is_refusal)
        buffer_printf(text,
                      model->is_full_screen ? ". It waits under Your games, on the start page."
                                            : ". To accept: ttt-client --join %s",
                      message_text(event, "game"));
    if (is_refusal && message_field_is(event, "game", model->game.code))
        notice_finish(model);
    else
        notice_send(model, NOTICE_ANNOUNCED);
}

void model_decline(Model *model, const char *code) {
    if (request_has_room(model)) request_line(model, ASKED_DECLINE, "DECLINE %s", code);
}
