// The operator's commands that add a player, or delete one.

#include "server/core/commands/commands.h"

typedef struct {
    PlayerQuery query;
    RosterId roster_id; // that they are to have
    Name name;
} AddRequest;

void operator_reply_with_player(Call *call, Player *player, const Key *key) {
    encode_player(operator_log(call), "player", player->id);
    Buffer *reply = call_reply(call);
    encode_player(reply, "player", player->id);
    field_text(reply, "name", player->state.name->text);
    if (key) field_word(reply, "key", key->text);
    call_send(call);
}

static void register_member(Call *call, const AddRequest *request) {
    const Key key = key_new(call->context->secrets);
    const TokenHash hash = key_hash(&key);
    SharedText *name = shared_text_new(request->name.text);
    Player *player = players_register(call->games->players, name, &hash);
    shared_text_release(name);
    if (!call_needs_memory(call, player != NULL)) return;
    player->state.account.is_member = player->state.account.has_fixed_name = true;
    player_set_roster_id(player, &request->roster_id);
    listeners_note(call->games->sessions, TOPIC_ALL); // every member knows them
    operator_reply_with_player(call, player, &key);
    player_release(player);
}

// A member keeps their name: the operator may have changed it, or this may be another list.
static void add_member(Call *call, const void *request) {
    const AddRequest *self = request;
    const Player *cached = players_find(call->games->players, self->query.row.id);
    Player *player = NULL;
    if (!call_needs_writable_store(call)) return;
    if (!self->query.is_found || (cached && cached->state.account.is_forgotten)) {
        register_member(call, self);
    } else if ((player = call_take_player(call, &self->query))) {
        if (strcmp(self->roster_id.text, self->query.roster_id.text) != 0)
            player_set_roster_id(player, &self->roster_id);
        operator_reply_with_player(call, player, NULL);
    }
    player_release(player);
}

// A lookup takes a tick of its own. Without one, a whole roster shares a commit.
static void run_add(Call *call) {
    const char *name = "";
    const char *id = "";
    const char *new_id = "";
    bool is_new = false;
    Option options[] = {OPTION("name", TEXT, &name),
                        OPTION("id", TEXT, &id),
                        OPTION("new_id", TEXT, &new_id),
                        OPTION("new", YES_OR_NO, &is_new),
                        {0}};
    AddRequest request = {.query.head.kind = QUERY_PLAYER};
    Problem problem;
    if (!options_read(call, call->arguments, options, "name=Ann or id=17", &problem) ||
        !name_is_valid(name, &problem) ||
        (strlen(id) + strlen(new_id) > MAX_NAME_BYTES &&
         !FAIL(&problem, "An id has at most %d bytes.", MAX_NAME_BYTES))) {
        call_refuse(call, ERROR_BAD_NAME, "%s", problem.text);
        return;
    }
    text_copy(request.name.text, sizeof(Name), name);
    snprintf(request.roster_id.text, sizeof(RosterId), "%s:%s", *id ? "id" : "name",
             *id ? id : name);
    request.query.roster_id = request.roster_id;
    if (*new_id) snprintf(request.roster_id.text, sizeof(RosterId), "id:%s", new_id);
    if (is_new)
        add_member(call, &request);
    else
        call_read_history(call, &request, sizeof request, add_member);
}

const Command command_add = {
    .verb = "ADD",
    .usage = "name=N [id=ID | new_id=ID]",
    .summary = "make a member, unless there is one with that id, or else that name",
    .details = "new_id gives an id to the member of that name, who has none. new=yes says that "
               "there is no such member, and is faster.",
    .unsafe_text = ERROR_BAD_NAME,
    .is_for_operator = true,
    .run = run_add,
};

static void forget(Call *call, Target *target, const char *rest) {
    Player *player = call_needs_one_player(call, target, rest);
    if (player) account_forget(call, player);
}

const Command command_forget_player = {
    .verb = "FORGET",
    .usage = "player",
    .summary = "delete them, and take their name out of the history",
    .is_for_operator = true,
    .on_target = forget,
};
