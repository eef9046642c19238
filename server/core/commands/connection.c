// Commands about the connection and the server.
#include "server/core/commands/commands.h"

static void run_hello(Call *call) {
    int version = 0;
    if (!scan_whole_integer(call->arguments, 1, INT32_MAX, &version)) {
        call_refuse(call, ERROR_BAD_ARGUMENT,
                    "Programs start with HELLO 1. To play by hand, type HELP.");
        return;
    }
    call->session->state.is_program = true;
    Buffer *reply = call_reply(call);
    field_number(reply, "protocol", (uint64_t)smaller(version, PROTOCOL_VERSION));
    field_word(reply, "server", "ttt-server/" TTT_VERSION);
    const CoreConfig *config = &call->context->config;
    field_key(reply, "features");
    buffer_printf(
        reply, "\"players undo levels from tournaments if ultimate subscribe challenges%s%s\"",
        config->allows_solve ? " solve analyse review" : "", config->allows_chat ? " chat" : "");
    if (config->port) field_number(reply, "port", (uint64_t)config->port);
    if (config->web_port) field_number(reply, "web_port", (uint64_t)config->web_port);
    if (config->web_url) field_word(reply, "web_url", config->web_url);
    if (config->page_url && session_is_operator(call->session))
        field_word(reply, "page", config->page_url);
    if (config->is_members_only) field_word(reply, "members_only", "yes");
    field_number(reply, "grace", (uint64_t)config->grace_s);
    call_send(call);
}

const Command command_hello = {
    .verb = "HELLO",
    .usage = "1",
    .summary = "for programs: turn off the # lines",
    .is_open_to_banned = true,
    .run = run_hello,
};

const Command command_ping = {
    .verb = "PING",
    .summary = "check that the server answers",
    .is_open_to_banned = true,
    .run = call_send_ok,
};

static void run_stats(Call *call) {
    const Clock *clock = &call->context->clock;
    Buffer *reply = call_reply(call);
    field_number(reply, "connections", call->games->sessions->count);
    field_number(reply, "games", registry_game_count(&call->games->registry));
    field_number(reply, "moves", call->context->counters->state.moves);
    field_number(reply, "uptime", (uint64_t)(clock->now.ms - clock->started_ms) / 1000);
    call_send(call);
}

const Command command_stats = {
    .verb = "STATS",
    .summary = "count connections, games and moves",
    .run = run_stats,
};
