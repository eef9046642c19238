#include "server/core/protocol/dispatch.h"

#include "common/util/scan.h"
#include "common/util/text.h"
#include "server/core/commands/commands.h"

// A line that is only "r,c" is a move, and so is a failed attempt at one.
static bool is_bare_move(const char *text) {
    int row = 0;
    int column = 0;
    if (!text[0] || !strchr("0123456789(+-", text[0])) return false;
    return scan_move(text, &row, &column) || strchr(text, ',');
}

static void run(Call *call, TextCheck check) {
    const char *verb =
        is_bare_move(call->arguments) ? command_move.verb : scan_word(&call->arguments);
    const Command *command = call->command = command_find(verb);
    if (check == TEXT_HAS_CONTROL)
        call_refuse(
            call, command ? command->unsafe_text : ERROR_BAD_TEXT,
            "That line holds a control character (from an arrow key?) or a direction override. "
            "Type plain text.");
    else if (!command)
        call_refuse(call, ERROR_UNKNOWN_COMMAND, "There is no command '%.32s'. HELP lists them.",
                    verb);
    else if (!command->usage && *call->arguments)
        call_refuse(call, ERROR_BAD_ARGUMENT, "%s takes nothing after it.", command->verb);
    else
        command->run(call);
}

void dispatch_line(Core *core, Session *session, Line *line) {
    Call call = {.core = core, .session = session};
    const TextCheck check = line->is_plain ? TEXT_OK : text_check(line->text, line->length);
    call.arguments = text_trim(line->text);
    if (line->kind == LINE_READY && check == TEXT_OK && !*call.arguments) return;

    session->state.has_spoken = session->state.is_greeted = true;
    if (line->kind == LINE_TOO_LONG)
        call_refuse(&call, ERROR_LINE_TOO_LONG,
                    "A line holds at most %d bytes. That one was skipped.", MAX_COMMAND_BYTES);
    else if (check == TEXT_NOT_UTF8)
        call_refuse(&call, ERROR_BAD_TEXT,
                    "That line is not UTF-8. Set your terminal to UTF-8 and try again.");
    else
        run(&call, check);
}

void dispatch_finished_job(Core *core, Session *session) {
    const Job *job = session->state.job;
    session->state.job = NULL; // the commit frees it, so that a failed one can run this again
    const Command *command = job->command;
    command->finish(&(Call){.core = core, .session = session, .command = command}, job);
}
