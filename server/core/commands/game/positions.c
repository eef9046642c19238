// Commands that describe a position: a board string, or the session's game.
#include <stdlib.h>
#include <strings.h>

#include "common/rules/board_string.h"
#include "common/rules/drawing.h"
#include "common/util/scan.h"
#include "common/util/text.h"
#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/protocol/encode.h"

// The options that may stand before or after the marks. Each is NULL if it is not given.
typedef struct {
    const char *k;
    const char *rules;
    const char *last;
} BoardOptions;

static const char **find_option(BoardOptions *options, const char *key, size_t length) {
    static const char *const keys[] = {"k", "rules", "last"};
    const char **values[] = {&options->k, &options->rules, &options->last};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (length == strlen(keys[i]) && strncasecmp(key, keys[i], length) == 0 && !*values[i])
            return values[i];
    return NULL;
}

// Cuts one option off either end of the text. At the end, its value is all that follows it.
static bool cut_option(char **text, BoardOptions *options) {
    char *first_end = *text + strcspn(*text, " \t=");
    char *value = first_end + scan_blanks(first_end);
    const char **option =
        *value == '=' ? find_option(options, *text, (size_t)(first_end - *text)) : NULL;
    if (option) {
        *text = value + 1;
        *option = scan_word(text);
        *text += scan_blanks(*text);
        return true;
    }
    char *key_end = value = strrchr(*text, '=');
    if (!value) return false;
    while (key_end > *text && scan_is_blank(key_end[-1]))
        key_end--;
    char *key = key_end;
    while (key > *text && !scan_is_blank(key[-1]))
        key--;
    option = find_option(options, key, (size_t)(key_end - key));
    if (!option) return false;
    *option = text_trim(value + 1);
    *key = '\0';
    return true;
}

static BoardOptions cut_options(char **text) {
    BoardOptions options = {0};
    while (cut_option(text, &options)) {
    }
    return options;
}

static bool apply_options(Board *board, BoardOptions options, Problem *problem) {
    Variant variant = VARIANT_STANDARD;
    if ((options.rules && !rules_read_variant(options.rules, &variant, problem)) ||
        !board_set_variant(board, variant, options.last, problem))
        return false;
    int same = 0;
    if (!options.k) return true;
    if (variant == VARIANT_STANDARD)
        return rules_read_k(options.k, board->rules.n, &board->rules.k, problem);
    return scan_whole_integer(options.k, board->rules.k, board->rules.k, &same) ||
           FAIL(problem, "Ultimate takes no k=.");
}

static bool needs_typed_board(Call *call, const char *marks, BoardOptions options,
                              Position *position) {
    Problem problem;
    const BoardStringCheck check = board_string_read(marks, &position->typed, &problem);
    if (check != BOARD_STRING_OK)
        return REFUSE(call, check == BOARD_STRING_NO_MEMORY ? ERROR_BUSY : ERROR_BAD_BOARD, "%s",
                      problem.text);
    position->board = position->typed;
    return apply_options(position->typed, options, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static bool needs_known_board(Call *call, BoardOptions options, Position *position) {
    const char *k = options.k;
    if (options.rules || options.last)
        return REFUSE(call, ERROR_BAD_ARGUMENT, "rules= and last= go with a board's marks.");
    position->game = session_game(call->session);
    const SessionState *state = &call->session->state;
    if (position->game) {
        position->board = game_board(position->game);
    } else if (state->shown) {
        char shown[2 * MAX_CELLS];
        char *marks = shown;
        text_copy(shown, sizeof shown, state->shown->text);
        const BoardOptions shown_options = cut_options(&marks);
        if (!needs_typed_board(call, marks, shown_options, position)) return false;
    } else {
        return REFUSE(
            call, ERROR_NO_GAME,
            "You are not in a game. NEW 3 starts one, or give a board, as in %s XBXBOOOBX.",
            call->command->verb);
    }
    int same = 0;
    return !k || scan_whole_integer(k, position->board->rules.k, position->board->rules.k, &same) ||
           REFUSE(call, ERROR_BAD_ARGUMENT,
                  "This board has k=%d. Give its marks to ask about another k.",
                  position->board->rules.k);
}

bool call_needs_position(Call *call, Position *position) {
    *position = (Position){0};
    char *marks = call->arguments;
    const BoardOptions options = cut_options(&marks);
    Problem problem;
    position->marks = *marks ? marks : NULL;
    if (*marks ? needs_typed_board(call, marks, options, position)
               : needs_known_board(call, options, position)) {
        if (position_status_of(position->board, &position->judged, &problem)) return true;
        call_refuse(call, ERROR_IMPOSSIBLE_BOARD, "%s", problem.text);
    }
    free(position->typed);
    return false;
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
    if (!call_needs_position(call, &position)) return;
    reply_with(call, &position);
    free(position.typed);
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
        draw_report(drawing, position->board, position->judged.standing.status, DEFAULT_MARGIN);
    else
        draw_plain(drawing, position->board,
                   position->game ? game_series(position->game)->phase == PHASE_PLAYING
                                  : position->judged.standing.turn != MARK_NONE);
    call_send_comments(call);
}

// Remembers the board for later commands that give no marks.
static bool remember_board(Call *call, const Board *board) {
    char marks[MAX_CELLS + 1];
    board_string_write(board, marks);
    Buffer text = {0};
    buffer_add_text(&text, marks);
    field_rules_options(&text, board->rules, board->last_cell);
    SharedText *shown = text.failed ? NULL : shared_text_new(buffer_text(&text));
    buffer_free(&text);
    if (!call_needs_memory(call, shown != NULL)) return false;
    shared_text_release(call->session->state.shown);
    call->session->state.shown = shown;
    return true;
}

static void run_board(Call *call) {
    Position position;
    if (!call_needs_position(call, &position)) return;
    if (!position.marks || remember_board(call, position.board)) {
        if (!call->session->state.is_program) draw(call, &position);
        reply_with(call, &position);
    }
    free(position.typed);
}

const Command command_board = {
    .verb = "BOARD",
    .usage = "[marks] [k=K]",
    .summary = "the same, with a drawing",
    .run = run_board,
};
