#include "server/core/commands/commands.h"

// In the order that HELP ALL shows them. HELP alone stops after WATCH, to fit one screen.
static const Command *const commands[] = {
    &command_name,          &command_new,       &command_join,         &command_move,
    &command_state,         &command_board,     &command_resign,       &command_draw,
    &command_again,         &command_undo,      &command_decline,      &command_leave,
    &command_quit,          &command_say,       &command_chat,         &command_list,
    &command_watch,         &command_resume,    &command_adjourn,      &command_claim,
    &command_replay,        &command_review,    &command_solve,        &command_analyse,
    &command_register,      &command_login,     &command_games,        &command_player,
    &command_players,       &command_ranking,   &command_rekey_player, &command_rekey,
    &command_forget_player, &command_forget,    &command_tournaments,  &command_enter,
    &command_withdraw,      &command_standings, &command_pairings,     &command_follow,
    &command_tournament,    &command_begin,     &command_cancel,       &command_who,
    &command_live,          &command_kick,      &command_mute,         &command_ban,
    &command_unmute,        &command_unban,     &command_rename,       &command_add,
    &command_close,         &command_announce,  &command_set,          &command_subscribe,
    &command_stats,         &command_hello,     &command_ping,         &command_help,
};

static bool is_called(const Command *command, const char *verb) {
    return strcasecmp(command->verb, verb) == 0 ||
           (command->alias && strcasecmp(command->alias, verb) == 0);
}

// The first match wins, so an operator gets the operator's REKEY and FORGET, not a player's.
const Command *command_find(const char *verb, bool is_operator) {
    const int initial = scan_upper(verb[0]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i]->verb[0] == initial && (is_operator || !commands[i]->is_for_operator) &&
            is_called(commands[i], verb))
            return commands[i];
    return NULL;
}

enum { LONGEST_TYPO = 16 };

// How many letters must be added, dropped, changed or swapped with a neighbour.
static int64_t edit_distance(const char *typed, const char *verb) {
    int64_t distance[LONGEST_TYPO + 1][LONGEST_TYPO + 1];
    const size_t rows = strlen(typed);
    const size_t columns = strlen(verb);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int64_t best = (int64_t)(i + j);
            if (i > 0 && j > 0)
                best = smaller(distance[i - 1][j - 1] + (typed[i - 1] == verb[j - 1] ? 0 : 1),
                               smaller(distance[i - 1][j], distance[i][j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == verb[j - 2] && typed[i - 2] == verb[j - 1])
                best = smaller(best, distance[i - 2][j - 2] + 1);
            distance[i][j] = best;
        }
    }
    return distance[rows][columns];
}

const Command *command_find_nearest(const char *verb, bool is_operator) {
    char typed[LONGEST_TYPO + 1] = "";
    const size_t length = strlen(verb);
    if (length > LONGEST_TYPO) return NULL;
    for (size_t i = 0; i < length; i++)
        typed[i] = (char)scan_upper(verb[i]);
    const Command *nearest = NULL;
    int64_t too_far = length > 4 ? 3 : 2;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const int64_t distance = edit_distance(typed, commands[i]->verb);
        if (distance >= too_far || (commands[i]->is_for_operator && !is_operator)) continue;
        nearest = commands[i];
        too_far = distance;
    }
    return nearest;
}

static void add_summary(Buffer *out, const Command *command) {
    const int width = 23 - (int)strlen(command->verb);
    buffer_printf(out, "%s %-*s %s\n", command->verb, width, command->usage ? command->usage : "",
                  command->summary);
}

static void add_summaries(Buffer *out, bool is_operator, bool shows_all) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (command_find(commands[i]->verb, is_operator) == commands[i])
            add_summary(out, commands[i]);
        if (commands[i] == &command_watch && !shows_all) {
            buffer_add_text(out,
                            "\nHELP NEW tells more of one command, and HELP ALL lists the rest.");
            return;
        }
    }
}

static void run_help(Call *call) {
    const bool is_operator = session_is_operator(call->session);
    const bool wants_all = strcasecmp(call->arguments, "ALL") == 0;
    const Command *topic = command_find(call->arguments, is_operator);
    if (*call->arguments && !topic && !wants_all) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "There is no command '%.32s'. HELP ALL lists them.",
                    call->arguments);
        return;
    }
    Buffer *out = call_row(call, "");
    if (topic) {
        add_summary(out, topic);
        if (topic->details) buffer_add_text(out, topic->details);
    } else {
        add_summaries(out, is_operator, wants_all || is_operator);
    }
    call_send_comments(call);
    call_send_ok(call);
}

const Command command_help = {
    .verb = "HELP",
    .usage = "[verb or ALL]",
    .summary = "the main commands, all of them, or more on one",
    .run = run_help,
};
