#include "server/core/commands/operator/targets.h"

#include "server/core/commands/commands.h"

typedef struct {
    PlayerQuery query;
    char rest[MAX_COMMAND_BYTES + 1];
} TargetRequest;

static void finish_lookup(Call *call, const void *request) {
    const TargetRequest *self = request;
    const PlayerQuery *query = &self->query;
    const Player *cached = players_find(call->games->players, query->id);
    Target target = {0};
    if (!query->is_found || (cached && cached->state.account.is_forgotten))
        call_refuse(call, ERROR_NO_SUCH_PLAYER, "There is no player p%llu.",
                    (unsigned long long)query->id);
    else if ((target.player = call_take_player(call, query)))
        call->command->on_target(call, &target, self->rest);
    player_release(target.player);
}

static void start_lookup(Call *call, PlayerId id, const char *rest) {
    TargetRequest request = {.query = {.head.kind = QUERY_PLAYER, .id = id}};
    text_copy(request.rest, sizeof request.rest, rest);
    call_read_history(call, &request, sizeof request, finish_lookup);
}

static Session *find_session(const Call *call, int number) {
    for (Session *session = NULL; (session = target_next_session(call, NULL, session));)
        if (session->number == (uint32_t)number) return session;
    return NULL;
}

void run_on_target(Call *call) {
    const char *word = scan_word(&call->arguments);
    const char *rest = text_trim(call->arguments);
    Target target = {0};
    int number = 0;
    if ((*word == 'p' || *word == 'P') && scan_whole_integer(word + 1, 1, INT32_MAX, &number))
        start_lookup(call, (PlayerId)number, rest);
    else if (address_group_of(word, &target.group) ||
             (scan_whole_integer(word, 1, INT32_MAX, &number) &&
              (target.session = find_session(call, number))))
        call->command->on_target(call, &target, rest);
    else if (number > 0)
        call_refuse(call, ERROR_BAD_ARGUMENT, "There is no connection %d.", number);
    else
        call_refuse(call, ERROR_BAD_ARGUMENT,
                    "Name a player by their id, like p12; or a connection by its number; or an "
                    "address. 'who' lists them.");
}

Player *call_needs_one_player(Call *call, const Target *target, const char *rest) {
    Player *player = target->session ? session_player(target->session) : target->player;
    if (player && !*rest) return player;
    call_refuse(call, ERROR_BAD_ARGUMENT, "Name one player, like p12.");
    return NULL;
}

static bool is_target(const Target *target, const Session *session) {
    AddressGroup group;
    if (target->session) return session == target->session;
    if (target->player)
        return session_player(session) == target->player ||
               session_seat_player(session) == target->player;
    return address_group_of(session->peer->address.text, &group) &&
           strcmp(group.text, target->group.text) == 0;
}

Session *target_next_session(const Call *call, const Target *target, const Session *previous) {
    Session *session =
        previous ? LIST_NEXT(previous, among_all) : LIST_FIRST(&call->games->sessions->all);
    while (session && (session->state.is_closing || session_is_operator(session) ||
                       (target && !is_target(target, session))))
        session = LIST_NEXT(session, among_all);
    return session;
}

void encode_target(Buffer *out, const Target *target) {
    if (target->player)
        encode_player(out, "player", target->player->id);
    else if (target->session)
        field_number(out, "connection", target->session->number);
    else
        field_word(out, "address", target->group.text);
}

Buffer *operator_log(const Call *call) {
    Buffer *line = context_log(call->context, LOG_INFO, "operator", NULL, NULL);
    if (!line) return call_row(call, "");
    field_word(line, "action", call->command->verb);
    return line;
}

void operator_tell(Session *session, const char *format, ...) {
    char text[MAX_CHAT_BYTES + 1];
    ARRAY_FORMAT(text, format);
    field_text(output_draft(sessions_of(session), "* ANNOUNCE"), "text", text);
    output_send(session);
    help_tell(session, "From the operator: %s", text);
}
