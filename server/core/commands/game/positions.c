// Commands that describe a position: a board string, or the session's game.
#include <stdlib.h>

#include "common/rules/board_string.h"
#include "common/rules/drawing.h"
#include "common/util/scan.h"
#include "common/wire/fields.h"
#include "server/core/commands/commands.h"
#include "server/core/protocol/encode.h"

// Cuts "k=K" off either end of the arguments. Returns K, or NULL if there is none.
static const char *cut_k(char **arguments) {
    char *equals = strchr(*arguments, '=');
    if (!equals) return NULL;
    char *key = equals;
    while (key > *arguments && scan_is_blank(key[-1]))
        key--;
    if (key == *arguments) return NULL;
    key--;
    if (*key != 'k' && *key != 'K') return NULL;
    char *value = equals + 1;
    if (key == *arguments) {
        *arguments = value;
        return scan_word(arguments);
    }
    if (!scan_is_blank(key[-1])) return NULL;
    *key = '\0';
    return value;
}

static bool needs_typed_board(Call *call, const char *marks, const char *k, Position *position) {
    Problem problem;
    const BoardStringCheck check = board_string_read(marks, &position->typed, &problem);
    if (check != BOARD_STRING_OK)
        return REFUSE(call, check == BOARD_STRING_NO_MEMORY ? ERROR_BUSY : ERROR_BAD_BOARD, "%s",
                      problem.text);
    Board *board = position->typed;
    position->board = board;
    return !k || rules_read_k(k, board->rules.n, &board->rules.k, &problem) ||
           REFUSE(call, ERROR_BAD_ARGUMENT, "%s", problem.text);
}

static bool needs_known_board(Call *call, const char *k, Position *position) {
    position->game = session_game(call->session);
    const SessionState *state = &call->session->state;
    if (position->game) {
        position->board = game_board(position->game);
    } else if (state->shown) {
        if (!needs_typed_board(call, state->shown->text, NULL, position)) return false;
        position->typed->rules.k = state->shown_k;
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
    const char *k = cut_k(&marks);
    Problem problem;
    position->marks = *marks ? marks : NULL;
    if (*marks ? needs_typed_board(call, marks, k, position)
               : needs_known_board(call, k, position)) {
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
        "Marks go row by row: X, O, or B for a blank, as in STATE XBXBOOOBX or STATE x.x/.oo/o.x",
    .run = run_state,
};

static void draw(Call *call, const Position *position) {
    Buffer *drawing = call_row(call, "");
    if (position->marks)
        draw_report(drawing, position->board, position->judged.standing.status, DEFAULT_MARGIN);
    else
        draw_plain(drawing, position->board);
    call_send_comments(call);
}

// Remembers the board for later commands that give no marks.
static bool remember_board(Call *call, const Board *board) {
    char marks[MAX_CELLS + 1];
    board_string_write(board, marks);
    SharedText *shown = shared_text_new(marks);
    if (!call_needs_memory(call, shown != NULL)) return false;
    shared_text_release(call->session->state.shown);
    call->session->state.shown = shown;
    call->session->state.shown_k = (uint8_t)board->rules.k;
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
