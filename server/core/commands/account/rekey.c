// Replacing a player's key, at their own wish or the operator's.
//
// The problem. The server keeps only a key's hash. If it made the new key, and its reply were lost,
// nobody would have that key.
//
// The way. The client makes the key and saves it first. The server must then check that no other
// player has it, which takes a read of the store on another thread. Two connections could ask for
// one key while their reads are under way, so a read is repeated if a key like it has been set
// since.
#include "server/core/commands/commands.h"

typedef struct {
    PlayerQuery query;
    Key key;
    uint32_t keys_set;
} RekeyRequest;

static uint32_t *count_of_keys_like(const Call *call, const TokenHash *hash) {
    return &call->games->players->keys_set[hash->bytes[0]];
}

// The seats' tokens are replaced too, as whoever had the old key may have learned them.
static void set_key(const Call *call, Player *player, const TokenHash *hash) {
    ++*count_of_keys_like(call, hash);
    player_change(player)->account.key = *hash;
    player->state.key_epoch++;
    for (Game *game = NULL; (game = player_next_game(player, game));) {
        for (int seat = 0; seat < SEATS; seat++) {
            if (game->state.seats[seat].player != player) continue;
            game_change(game)->seats[seat].token = secrets_unknown_hash(&call->context->secrets);
            Session *holder = game_session(game, seat);
            if (holder && holder != call->session) events_dismiss(holder, "replaced");
        }
    }
}

static void replace_own_key(Call *call, Player *player, const Key *key, const TokenHash *hash) {
    if (!call_needs_login(call) || !call_needs_writable_store(call)) return;
    set_key(call, player, hash);
    session_log_in(call->session, player);
    field_word(call_reply(call), "key", key->text);
    call_send(call);
}

static void replace_players_key(Call *call, Player *player, const Key *key, const TokenHash *hash) {
    if (!call_needs_writable_store(call)) return;
    for (Session *each = NULL;
         (each = target_next_session(call, &(Target){.player = player}, each));)
        operator_tell(each, "Your key is replaced. To play on, ask for the new one.");
    set_key(call, player, hash);
    operator_reply_with_player(call, player, key);
}

static HistoryReply finish_rekey;

static void start_rekey(Call *call, PlayerId id, const Key *key) {
    RekeyRequest request = {
        {.head.kind = QUERY_PLAYER, .id = id, .key = key_hash(key), .finds_key_holder = true},
        .key = *key};
    request.keys_set = *count_of_keys_like(call, &request.query.key);
    call_read_history(call, &request, sizeof request, finish_rekey);
}

static void finish_rekey(Call *call, const void *request) {
    const RekeyRequest *self = request;
    const PlayerQuery *query = &self->query;
    Player *player = NULL;
    if (!query->is_found) {
        call_refuse(call, ERROR_NO_SUCH_PLAYER, "That player has just been forgotten.");
    } else if (self->keys_set != *count_of_keys_like(call, &query->key)) {
        // A rollback leaves the count raised, so a failing disk would be tried for ever.
        if (call_needs_writable_store(call)) start_rekey(call, query->id, &self->key);
    } else if (query->key_holder && query->key_holder != query->id) {
        call_note_wrong_guess(call);
        call_refuse(call, ERROR_BAD_ARGUMENT, "That key cannot be used. Make another, at random.");
    } else if ((player = call_take_player(call, query))) {
        (call->command->is_for_operator ? replace_players_key
                                        : replace_own_key)(call, player, &self->key, &query->key);
    }
    player_release(player);
}

// Without key=NEW, the server makes the key.
static void rekey(Call *call, const Player *player, char *arguments) {
    const char *text = NULL;
    Option options[] = {OPTION("key", TEXT, &text), {0}};
    Key key;
    if (!call_needs_options(call, arguments, options, "key=NEW") || !call_needs_guesses_left(call))
        return;
    if (!text) key = key_new(call->context->secrets);
    if (!text || key_read(text, &key))
        start_rekey(call, player->id, &key);
    else
        call_refuse(call, ERROR_BAD_ARGUMENT, "A key has %d to %d letters and digits.",
                    MIN_KEY_CHARS, MAX_KEY_CHARS);
}

static void run_rekey(Call *call) {
    const Player *player = call_needs_login(call);
    if (player) rekey(call, player, call->arguments);
}

const Command command_rekey = {
    .verb = "REKEY",
    .usage = "[key=NEW]",
    .summary = "get a new key, and log your other connections out",
    .details =
        "Make NEW of 16 to 64 random letters and digits, and save it first. The tokens of your "
        "seats stop working too. RESUME takes a game's code instead.",
    .run = run_rekey,
};

static void rekey_target(Call *call, Target *target, const char *rest) {
    char arguments[MAX_COMMAND_BYTES + 1];
    text_copy(arguments, sizeof arguments, rest);
    const Player *player = call_needs_one_player(call, target, "");
    if (player) rekey(call, player, arguments);
}

const Command command_rekey_player = {
    .verb = "REKEY",
    .usage = "player [key=NEW]",
    .summary = "give them a new key, and log them out",
    .is_for_operator = true,
    .on_target = rekey_target,
};
