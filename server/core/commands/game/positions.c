// Commands that describe a position: a board string, or the session's game.

#include "common/rules/board_string.h"
#include "common/rules/phrases.h"
#include "server/core/commands/commands.h"

// Each is NULL if it is not given.
typedef struct {
    const char *k;
    const char *rules;
    const char *last;
} BoardOptions;

// Leaves the marks in the call's arguments. They may stand before or after the options.
static bool needs_board_options(Call *call, BoardOptions *given) {
    if (!strchr(call->arguments, '=')) return true;
    Option options[] = {OPTION("k", TEXT, &given->k),
                        OPTION("rules", TEXT, &given->rules),
                        OPTION("last", TEXT, &given->last),
                        {0}};
    char *text = call_cut_options(call);
    while (*text && !*call->arguments) { // an option comes first
        call->arguments = strchr(text, '=') + 1;
        scan_word(&call->arguments);
        if (!call_needs_options(call, text, options, "k=3")) return false;
        call->arguments = text_trim(call->arguments);
        text = call_cut_options(call);
    }
    return call_needs_options(call, text, options, "k=3");
}

static bool needs_typed_board(Call *call, BoardOptions options, Position *position) {
    Problem problem;
    Variant variant = VARIANT_STANDARD;
    if (!board_string_read(call->arguments, &position->typed, &problem))
        return REFUSE(call, ERROR_BAD_BOARD, "%s", problem.text);
    position->board = &position->typed;
    return ((!options.rules || rules_read_variant(options.rules, &variant, &problem)) &&
            board_set_variant(&position->typed, variant, options.last, &problem) &&
            (!options.k || rules_choose_k(options.k, &position->typed.rules, &problem))) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static bool needs_shown_board(Call *call, Position *position) {
    char shown[2 * MAX_CELLS];
    BoardOptions options = {0};
    if (!call->session->state.shown)
        return REFUSE(
            call, ERROR_NO_GAME,
            "You are not in a game. NEW 3 starts one, or give a board, as in %s XBXBOOOBX.",
            call->command->verb);
    char *const arguments = call->arguments;
    text_copy(call->arguments = shown, sizeof shown, call->session->state.shown->text);
    const bool is_read =
        needs_board_options(call, &options) && needs_typed_board(call, options, position);
    call->arguments = arguments;
    return is_read;
}

static bool needs_known_board(Call *call, BoardOptions options, Position *position) {
    if (options.rules || options.last)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "rules= and last= go with a board's marks.");
    position->game = session_game(call->session);
    if (position->game)
        position->board = game_board(position->game);
    else if (!needs_shown_board(call, position))
        return false;
    const int k = position->board->rules.k;
    return !options.k || scan_whole_integer(options.k, k, k, &(int){0}) ||
           REFUSE(call, ERROR_BAD_ARGUMENT,
                  "This board has k=%d. Give its marks to ask about another k.", k);
}

bool call_needs_position(Call *call, Position *position) {
    BoardOptions options = {0};
    Problem problem;
    if (!needs_board_options(call, &options)) return false;
    position->game = NULL;
    position->marks = *call->arguments ? call->arguments : NULL;
    return (position->marks ? needs_typed_board(call, options, position)
                            : needs_known_board(call, options, position)) &&
           (position_status_of(position->board, &position->judged, &problem) ||
            REFUSE(call, ERROR_IMPOSSIBLE_BOARD, "%s", problem.text));
}

static void reply_with(Call *call, const Position *position) {
    Buffer *reply = call_reply(call);
    Problem note;
    if (position->game) {
        encode_snapshot(reply, call->session);
        field_position_status(reply, game_series(position->game)->status, &position->judged);
    } else {
        field_board_status(reply, position->board, &position->judged);
    }
    if (position->marks && board_string_is_ambiguous(position->marks, &note))
        field_text(reply, "note", note.text);
    call_send(call);
}

static void run_state(Call *call) {
    Position position;
    if (call_needs_position(call, &position)) reply_with(call, &position);
}

const Command command_state = {
    .verb = "STATE",
    .usage = "[marks] [k=K]",
    .summary = "the status of a board string, or of your game",
    .details =
        "Marks go row by row: X, O, or B for a blank, as in STATE XBXBOOOBX or STATE x.x/.oo/o.x\n"
        "For Ultimate, give 81 marks, rules=ultimate, and the latest move, as in last=4,4.",
    .run = run_state,
};

static void draw(Call *call, const Position *position) {
    Buffer *drawing = call_row(call, "");
    if (position->marks)
        draw_report(drawing, position->board, position->judged.play_state.status, DEFAULT_MARGIN);
    else
        draw_plain(drawing, position->board,
                   position->game ? game_series(position->game)->phase == PHASE_PLAYING
                                  : position->judged.play_state.turn != MARK_NONE);
    call_send_comments(call);
}

// Remembers the board for later commands that give no marks.
static bool remember_board(Call *call, const Board *board) {
    char marks[MAX_CELLS + 1];
    board_string_write(board, marks);
    LOCAL Buffer text = {0};
    buffer_add_text(&text, marks);
    field_rules_options(&text, board->rules, board->last_cell);
    SharedText *shown = text.failed ? NULL : shared_text_new(buffer_text(&text));
    if (!call_needs_memory(call, shown != NULL)) return false;
    shared_text_release(call->session->state.shown);
    call->session->state.shown = shown;
    return true;
}

static void run_board(Call *call) {
    Position position;
    if (!call_needs_position(call, &position)) return;
    if (position.marks && !remember_board(call, position.board)) return;
    if (!call->session->state.is_program) draw(call, &position);
    reply_with(call, &position);
}

const Command command_board = {
    .verb = "BOARD",
    .usage = "[marks] [k=K]",
    .summary = "the same, with a drawing",
    .run = run_board,
};
