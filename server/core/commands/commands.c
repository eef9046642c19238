#include "server/core/commands/commands.h"

#include <ctype.h>
#include <strings.h>

// In the order that HELP shows them.
static const Command *const commands[] = {
    &command_name,         &command_new,      &command_join,          &command_move,
    &command_state,        &command_board,    &command_resign,        &command_draw,
    &command_again,        &command_undo,     &command_decline,       &command_leave,
    &command_quit,         &command_say,      &command_chat,          &command_list,
    &command_watch,        &command_resume,   &command_adjourn,       &command_claim,
    &command_replay,       &command_solve,    &command_analyse,       &command_register,
    &command_login,        &command_games,    &command_player,        &command_ranking,
    &command_rekey_player, &command_rekey,    &command_forget_player, &command_forget,
    &command_tournaments,  &command_enter,    &command_withdraw,      &command_standings,
    &command_pairings,     &command_follow,   &command_tournament,    &command_begin,
    &command_cancel,       &command_who,      &command_kick,          &command_mute,
    &command_ban,          &command_unban,    &command_rename,        &command_add,
    &command_close,        &command_announce, &command_set,           &command_stats,
    &command_hello,        &command_ping,     &command_help,
};

static bool is_called(const Command *command, const char *verb) {
    return strcasecmp(command->verb, verb) == 0 ||
           (command->alias && strcasecmp(command->alias, verb) == 0);
}

// The first match wins, so an operator gets the operator's REKEY and FORGET, not a player's.
const Command *command_find(const char *verb, bool is_operator) {
    const char initial = (char)toupper((unsigned char)verb[0]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i]->verb[0] == initial && (is_operator || !commands[i]->is_for_operator) &&
            is_called(commands[i], verb))
            return commands[i];
    return NULL;
}

static void add_summary(Buffer *out, const Command *command) {
    const int width = 23 - (int)strlen(command->verb);
    buffer_printf(out, "%s %-*s %s\n", command->verb, width, command->usage ? command->usage : "",
                  command->summary);
}

static void run_help(Call *call) {
    const Command *topic = command_find(call->arguments, session_is_operator(call->session));
    if (*call->arguments && !topic) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "There is no command '%.32s'. HELP alone lists them.",
                    call->arguments);
        return;
    }
    Buffer *out = call_row(call, "");
    if (topic) {
        add_summary(out, topic);
        if (topic->details) buffer_add_text(out, topic->details);
    } else {
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            if (command_find(commands[i]->verb, session_is_operator(call->session)) == commands[i])
                add_summary(out, commands[i]);
    }
    call_send_comments(call);
    call_send_ok(call);
}

const Command command_help = {
    .verb = "HELP",
    .usage = "[verb]",
    .summary = "this list, or more on one command: try HELP NEW",
    .run = run_help,
};
