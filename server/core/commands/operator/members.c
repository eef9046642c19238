// The operator's commands that add a player, or delete one.
#include <stdio.h>

#include "common/wire/fields.h"
#include "common/wire/names.h"
#include "server/core/commands/commands.h"
#include "server/core/commands/operator/targets.h"
#include "server/core/commands/options.h"
#include "server/core/protocol/encode.h"

// `key` is NULL for an existing member, because the server keeps only the hash of their key.
static void reply_with(Call *call, Player *player, const Key *key) {
    encode_player(operator_log(call), "player", player->id);
    Buffer *reply = call_reply(call);
    encode_player(reply, "player", player->id);
    field_text(reply, "name", player->state.name->text);
    if (key) field_word(reply, "key", key->text);
    call_send(call);
}

static void register_member(Call *call, const RosterId *roster_id, SharedText *name) {
    const Key key = key_new(call->context->secrets.random);
    TokenHash hash;
    if (!call_hash_key(call, &key, &hash)) return;
    Player *player = players_register(call->games->players, name, &hash);
    if (!call_needs_memory(call, player != NULL)) return;
    player->state.account.is_member = player->state.account.has_fixed_name = true;
    player_set_roster_id(player, roster_id);
    listeners_note(call->games->sessions, TOPIC_ALL); // every member knows them
    reply_with(call, player, &key);
    player_release(player);
}

// `rest` is the roster id that they are to have, a tab, and the name.
static void add_member(Call *call, Target *target, const char *rest) {
    const char *text = strchr(rest, '\t') + 1;
    RosterId roster_id = {{0}};
    memcpy(roster_id.text, rest, (size_t)(text - 1 - rest));
    if (!call_needs_writable_store(call)) return;
    // A member keeps their name: the operator may have changed it, or this may be another list.
    if (target->player) {
        player_change(target->player);
        player_set_roster_id(target->player, &roster_id);
        reply_with(call, target->player, NULL);
        return;
    }
    SharedText *name = shared_text_new(text);
    if (call_needs_memory(call, name != NULL)) register_member(call, &roster_id, name);
    shared_text_release(name);
}

static bool read_member(const Call *call, const char **name, const char **id, const char **new_id,
                        Problem *problem) {
    Option options[] = {{.key = "name", .type = OPTION_TEXT, .target = name},
                        {.key = "id", .type = OPTION_TEXT, .target = id},
                        {.key = "new_id", .type = OPTION_TEXT, .target = new_id},
                        {0}};
    return options_read(call, call->arguments, options, "name=Ann or id=17", problem) &&
           name_is_valid(*name, problem) &&
           (strlen(*id) + strlen(*new_id) <= MAX_NAME_BYTES ||
            FAIL(problem, "An id has at most %d bytes.", MAX_NAME_BYTES));
}

static void run_add(Call *call) {
    const char *name = "";
    const char *id = "";
    const char *new_id = "";
    Problem problem;
    if (!read_member(call, &name, &id, &new_id, &problem)) {
        call_refuse(call, ERROR_BAD_NAME, "%s", problem.text);
        return;
    }
    RosterId roster_id;
    char rest[sizeof roster_id + sizeof(Name)];
    snprintf(roster_id.text, sizeof roster_id, "%s:%s", *id ? "id" : "name", *id ? id : name);
    snprintf(rest, sizeof rest, "%s%s\t%s", *new_id ? "id:" : roster_id.text, new_id, name);
    call_with_member(call, roster_id.text, rest, add_member);
}

const Command command_add = {
    .verb = "ADD",
    .usage = "name=N [id=ID | new_id=ID]",
    .summary = "make a member, unless there is one with that id, or else that name",
    .details = "new_id gives an id to the member of that name, who has none.",
    .unsafe_text = ERROR_BAD_NAME,
    .is_for_operator = true,
    .run = run_add,
};

static void forget(Call *call, Target *target, const char *rest) {
    Player *player = call_needs_one_player(call, target, rest);
    if (player) account_forget(call, player);
}

static void run_forget(Call *call) {
    call_with_target(call, forget);
}

const Command command_forget_player = {
    .verb = "FORGET",
    .usage = "player",
    .summary = "delete them, and take their name out of the history",
    .is_for_operator = true,
    .run = run_forget,
};
