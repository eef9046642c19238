#include "server/core/protocol/dispatch.h"

#include "common/util/scan.h"
#include "server/core/game/games.h"
#include "server/core/protocol/events.h"
#include "server/core/session/scheduler.h"

static Call call_for(const Dispatcher *dispatcher, Session *session) {
    return (Call){.context = dispatcher->games->context,
                  .games = dispatcher->games,
                  .tournaments = dispatcher->tournaments,
                  .session = session,
                  .reply_at = session->output.length};
}

// A line that is only "r,c" is a move, and so is a failed attempt at one.
static bool is_bare_move(const char *text) {
    int row = 0;
    int column = 0;
    if ((*text < '0' || *text > '9') && *text != '(' && *text != '+' && *text != '-') return false;
    return scan_move(text, &row, &column) || strchr(text, ',');
}

static bool is_one_of(const char *word, const char *first, const char *second) {
    return word_find((const char *const[]){first, second, NULL}, word) != NO_WORD;
}

// The verb that says yes to what the session is being asked, or NULL if it is asked nothing.
static const char *verb_for_yes(const Session *session) {
    if (!session_is_seated(session)) return NULL;
    const GameState *state = &session_game(session)->state;
    if (state->series.phase == PHASE_OVER) return "AGAIN";
    if (state->offer == OFFER_NONE || state->offer_by == session->state.seat) return NULL;
    return state->offer == OFFER_DRAW ? "DRAW" : "UNDO";
}

// Cuts the verb off the line. A person may also type a few everyday words in place of one. Returns
// NULL for a yes that answers nothing.
static const char *take_verb(Call *call) {
    if (is_bare_move(call->arguments)) return "MOVE";
    const char *word = scan_word(&call->arguments);
    if (call->session->state.is_program) return word;
    if (strcmp(word, "?") == 0) return "HELP";
    if (*call->arguments) return word;
    if (is_one_of(word, "y", "yes")) return verb_for_yes(call->session);
    if (is_one_of(word, "n", "no")) return "DECLINE";
    return strcasecmp(word, "exit") == 0 ? "QUIT" : word;
}

static void refuse_verb(const Dispatcher *dispatcher, Call *call, const char *verb) {
    const Command *nearest = dispatcher->find_nearest(verb, session_is_operator(call->session));
    context_charge(call->context, COST_OF_SPELLING);
    call_refuse(call, ERROR_UNKNOWN_COMMAND, "There is no command '%.32s'. %s%s%sHELP lists them.",
                verb, nearest ? "Did you mean " : "", nearest ? nearest->verb : "",
                nearest ? "? " : "");
}

static void run_command(const Dispatcher *dispatcher, Call *call, TextCheck check) {
    const char *verb = take_verb(call);
    const Command *command = call->command =
        verb ? dispatcher->find_command(verb, session_is_operator(call->session)) : NULL;
    if (check == TEXT_HAS_CONTROL)
        call_refuse(
            call, command ? command->unsafe_text : ERROR_BAD_TEXT,
            "That line holds a control character (from an arrow key?) or a direction override. "
            "Type plain text.");
    else if (!verb)
        call_refuse(call, ERROR_NO_OFFER, "No offer stands, so there is nothing to say yes to.");
    else if (!command)
        refuse_verb(dispatcher, call, verb);
    else if (!command->is_open_to_banned &&
             sanctions_of(&call->games->players->sanctions, &call->session->peer->address) >=
                 SANCTION_BANNED)
        call_refuse(call, ERROR_NOT_ALLOWED, "The operator has banned your address.");
    else if (command->takes_condition && !call_needs_condition(call))
        return;
    else if (!command->usage && *call->arguments)
        call_refuse(call, ERROR_BAD_ARGUMENT, "%s takes nothing after it.", command->verb);
    else
        (command->run ? command->run : dispatcher->run_on_target)(call);
}

static void run_line(const Dispatcher *dispatcher, Call *call, Line *line) {
    const TextCheck check = line->is_plain ? TEXT_OK : text_check(line->text, line->length);
    call->arguments = line->is_plain ? line->text : text_trim(line->text);
    if (line->kind == LINE_READY && check == TEXT_OK && !*call->arguments) return;

    call->session->state.has_spoken = call->session->state.is_greeted = true;
    if (line->kind == LINE_TOO_LONG)
        call_refuse(call, ERROR_LINE_TOO_LONG,
                    "A line holds at most %d bytes. That one was skipped.", MAX_COMMAND_BYTES);
    else if (check == TEXT_NOT_UTF8)
        call_refuse(call, ERROR_BAD_TEXT,
                    "That line is not UTF-8. Set your terminal to UTF-8 and try again.");
    else
        run_command(dispatcher, call, check);
}

static void turn_away_browser(Session *session) {
    buffer_add_text(&session->output, "HTTP/1.1 400 Bad Request\r\n"
                                      "Content-Type: text/plain\r\n"
                                      "Connection: close\r\n\r\n"
                                      "This port speaks the ttt line protocol, not HTTP.\n"
                                      "Connect with ttt-client or netcat.\n");
    events_dismiss(session, NULL);
}

static void finish_job(Call *call) {
    Job *job = call->session->state.job;
    const CommandJobKind *kind = CONTAINER_OF(job->kind, CommandJobKind, kind);
    call->session->state.job = NULL;
    call->command = kind->command;
    kind->finish(call, job);
    job_release(job);
}

// Any command might open a game, so commands run only while there is a free game code.
static bool has_free_game_code(const Dispatcher *dispatcher) {
    return games_have_code(dispatcher->games) || dispatcher->games->context->txn.is_read_only;
}

bool dispatch_has_room(const Dispatcher *dispatcher) {
    const Context *context = dispatcher->games->context;
    return context_tick_cost(context) < context_tick_budget(context) &&
           has_free_game_code(dispatcher);
}

// Returns false if there is no whole line. A line that is held back stays in the input.
static bool run_next_line(const Dispatcher *dispatcher, Call *call) {
    SessionState *state = &call->session->state;
    const uint32_t input_used = state->input_used;
    const Framer framer = state->framer;
    Line line;
    if (!input_next_line(call->session, &line)) return false;
    call->reply_at = call->session->output.length;
    run_line(dispatcher, call, &line);
    call->arguments = NULL; // they were in `line`
    if (call->session->is_held_back) {
        state->input_used = input_used;
        state->framer = framer;
    }
    return true;
}

// True when every line received so far has been answered.
static bool run_lines(const Dispatcher *dispatcher, Session *session) {
    const SessionState *state = &session->state;
    Context *context = dispatcher->games->context;
    const int64_t slice_end = context_tick_cost(context) + COST_OF_SLICE;
    while (!state->is_closing && !session->is_held_back &&
           (!state->job || state->job->is_finished)) {
        // session_sent wakes the session again once enough output has been sent.
        if (!state->job && session->output.length >= PAUSE_AT_OUTPUT_BYTES) return false;
        if (context_tick_cost(context) >= slice_end || !has_free_game_code(dispatcher)) {
            session_wake(session);
            return false;
        }
        Call call = call_for(dispatcher, session);
        if (state->job)
            finish_job(&call);
        else if (input_is_http_request(session))
            turn_away_browser(session);
        else if (!run_next_line(dispatcher, &call))
            return true;
        txn_reindex(&context->txn);
    }
    return false;
}

static bool was_active(const Session *session) {
    return session->state.job || session->is_held_back ||
           session->output.length > session->committed_output;
}

static void welcome_or_dismiss_idle(Session *session) {
    if (session->state.is_greeted) {
        events_dismiss(session, "idle");
        return;
    }
    session->state.is_greeted = true;
    if (!input_has_started_typing(session)) help_welcome(session);
}

static void serve(const Dispatcher *dispatcher, Session *session) {
    const Context *context = dispatcher->games->context;
    if (context->is_shutting_down || session->state.is_slow) {
        events_dismiss(session, context->is_shutting_down ? "shutdown" : "slow");
        return;
    }
    const bool is_answered =
        session_fate(session) != SESSION_BROKEN && run_lines(dispatcher, session);
    if (session->state.is_closing || session_is_ready(session)) return;
    if (session->is_dropped || (is_answered && session->has_ended_input))
        events_dismiss(session, NULL);
    else if (context->clock.now.ms >= session->deadline_ms && !was_active(session))
        welcome_or_dismiss_idle(session);
}

void dispatch_session(const Dispatcher *dispatcher, Session *session) {
    Context *context = dispatcher->games->context;
    const int64_t cost_before = context_tick_cost(context);
    session_touch(session);
    session_flush_soon(session);
    session->is_held_back = false;
    if (!session->state.is_closing)
        serve(dispatcher, session);
    else if (session->is_in_farewell && context->clock.now.ms >= session->deadline_ms)
        session->is_broken = true;
    txn_reindex(&context->txn);
    context_charge(context, COST_OF_LINE);
    scheduler_charge(session, context_tick_cost(context) - cost_before);
}
