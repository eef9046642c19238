// Commands for company: watching a game, and talking in one.
#include "common/util/text.h"
#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/game/seats.h"
#include "server/core/protocol/encode.h"
#include "server/core/protocol/events.h"
#include "server/core/protocol/help_text.h"

static void run_watch(Call *call) {
    Session *session = call->session;
    Game *game = call_needs_freedom(call) ? call_needs_game_by_code(call) : NULL;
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

static bool needs_sayable_text(Call *call) {
    const size_t count = text_count_characters(call->arguments);
    if (!call->context->config.allows_chat)
        return REFUSE(call, ERROR_DISABLED, "Chat is turned off on this server.");
    if (count == 0 || count > MAX_CHAT_CHARS)
        return REFUSE(call, ERROR_BAD_ARGUMENT,
                      "A message has 1 to %d characters, and this one has %zu.", MAX_CHAT_CHARS,
                      count);
    if (!call_needs_seat(call)) return false;
    return !rate_limit_is_spent(call->session->state.chat, call->context->clock.now.ms, CHAT_BURST,
                                CHAT_EVERY_MS) ||
           REFUSE(call, ERROR_BUSY, "That is too fast. Wait a second, and say it again.");
}

static void run_say(Call *call) {
    if (!needs_sayable_text(call)) return;
    rate_limit_spend(&call->session->state.chat, call->context->clock.now.ms, CHAT_EVERY_MS);
    call_send_ok(call);
    events_say(call->session, seat_acting(call->session), call->arguments);
}

const Command command_say = {
    .verb = "SAY",
    .usage = "text",
    .summary = "talk to your opponent and the watchers",
    .run = run_say,
};
