// Commands for watching a game and for chatting in one.

#include "server/core/commands/commands.h"

static void run_watch(Call *call) {
    Session *session = call->session;
    Game *game = call_needs_no_running_round(call) ? call_needs_game_by_code(call) : NULL;
    if (!game) return;
    if (session_is_seated(session) && session_game(session) == game) {
        call_refuse(call, ERROR_IN_GAME, "That is your own game. STATE and BOARD show it.");
        return;
    }
    seat_leave(session);
    seat_attach(game, WATCHER, session);
    encode_snapshot(call_reply(call), session);
    call_send(call);
    help_session(session);
}

const Command command_watch = {
    .verb = "WATCH",
    .usage = "code",
    .summary = "follow a game; LEAVE stops",
    .run = run_watch,
};

static bool needs_chat(Call *call) {
    return call->context->config.allows_chat ||
           REFUSE(call, ERROR_DISABLED, "Chat is turned off on this server.");
}

static bool needs_sayable_text(Call *call) {
    const size_t count = text_count_characters(call->arguments);
    const Player *player = session_seat_player(call->session);
    if (!needs_chat(call) ||
        !call_needs_membership(call, player ? player : session_player(call->session)))
        return false;
    if (count == 0 || count > MAX_CHAT_CHARS)
        return REFUSE(call, ERROR_BAD_ARGUMENT,
                      "A message has 1 to %d characters, and this one has %zu.", MAX_CHAT_CHARS,
                      count);
    if (session_is_watching(call->session))
        return REFUSE(call, ERROR_NO_GAME,
                      "Only the players can chat. A watcher can read what they say.");
    if (!call_needs_seat(call) || !call_needs_not_muted(call)) return false;
    return !rate_limit_is_exceeded(call->session->state.chat, call->context->clock.now.ms,
                                   CHAT_BURST, CHAT_EVERY_MS) ||
           REFUSE(call, ERROR_BUSY, "That is too fast. Wait a second, and say it again.");
}

static void run_say(Call *call) {
    Game *game = session_game(call->session);
    if (!needs_sayable_text(call) || (chat_needs_storage(game) && !call_needs_writable_store(call)))
        return;
    const ChatMessage *message = chat_add(game, seat_acting(call->session), call->arguments);
    if (!call_needs_memory(call, message != NULL)) return;
    rate_limit_spend(&call->session->state.chat, call->context->clock.now.ms, CHAT_EVERY_MS);
    field_number(call_reply(call), "seq", message->seq);
    call_send(call);
    events_say(call->session, message);
}

const Command command_say = {
    .verb = "SAY",
    .usage = "text",
    .summary = "talk to your opponent and the watchers",
    .run = run_say,
};

static void run_chat(Call *call) {
    const Game *game = session_game(call->session);
    int after = 0;
    Option options[] = {OPTION("after", NUMBER, &after, .most = INT32_MAX,
                               .advice = "Only after=N may follow, with the seq of a message."),
                        {0}};
    if (!needs_chat(call) || !call_needs_options(call, call->arguments, options, NULL) ||
        (!game && !call_needs_seat(call)))
        return;
    const size_t count = events_repeat_chat(call->session, "* SAID", (uint32_t)after);
    call->reply_at = call->session->output.length;
    call_send_count(call, count);
}

const Command command_chat = {
    .verb = "CHAT",
    .usage = "[after=N]",
    .summary = "the game's latest messages, or those after the one with seq=N",
    .run = run_chat,
};
