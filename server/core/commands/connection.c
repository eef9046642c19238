// Commands about the connection and the server.
#include "common/rules/names.h"
#include "common/util/scan.h"
#include "common/wire/fields.h"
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
    field_number(reply, "protocol", PROTOCOL_VERSION);
    field_word(reply, "server", "ttt-server/" TTT_VERSION);
    call_send(call);
}

const Command command_hello = {
    .verb = "HELLO",
    .usage = "1",
    .summary = "for programs: agree on a version, and turn off # lines",
    .run = run_hello,
};

static void run_name(Call *call) {
    SessionState *state = &call->session->state;
    const bool is_seated = session_is_seated(call->session);
    Problem problem;
    if (!name_is_valid(call->arguments, &problem)) {
        call_refuse(call, ERROR_BAD_NAME, "%s", problem.text);
        return;
    }
    if (is_seated && !call_needs_storage(call)) return;
    SharedText *name = shared_text_new(call->arguments);
    if (!name) {
        call_refuse_no_memory(call);
        return;
    }
    if (is_seated) {
        Seat *seats = game_change(session_game(call->session))->seats;
        if (session_game(call->session)->settings.opponent == VS_SELF &&
            strcmp(seats[GUEST].name->text, seats[OWNER].name->text) == 0)
            shared_text_assign(&seats[GUEST].name, name);
        shared_text_assign(&seats[state->seat].name, name);
    }
    shared_text_release(state->name);
    state->name = name;
    field_text(call_reply(call), "name", name->text);
    call_send(call);
}

const Command command_name = {
    .verb = "NAME",
    .usage = "text",
    .summary = "set your name (1 to 32 characters)",
    .unsafe_text = ERROR_BAD_NAME,
    .run = run_name,
};

static void run_ping(Call *call) {
    call_send_ok(call);
}

const Command command_ping = {
    .verb = "PING",
    .summary = "check that the server answers",
    .run = run_ping,
};

static void run_stats(Call *call) {
    const Clock *clock = &call->context->clock;
    Buffer *reply = call_reply(call);
    field_number(reply, "connections", call->games->sessions->count);
    field_number(reply, "games", registry_game_count(&call->games->registry));
    field_number(reply, "moves", call->context->counters.state.moves);
    field_number(reply, "uptime", (uint64_t)(clock->now.ms - clock->started_ms) / 1000);
    call_send(call);
}

const Command command_stats = {
    .verb = "STATS",
    .summary = "count connections, games and moves",
    .run = run_stats,
};
