#include "client/boards/formats.h"

#include <jansson.h>
#include <stdio.h>

#include "common/rules/drawing.h"
#include "common/rules/phrases.h"
#include "common/rules/words.h"
#include "common/wire/message.h"

static void print(Buffer *text) {
    fputs(buffer_text(text), stdout);
    buffer_free(text);
}

static void print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(object);
}

static bool has_cell(const Verdict *verdict, int cell) {
    return verdict->has_cells && verdict->analysis->answer.best != NO_CELL &&
           verdict->board->cells[cell] == MARK_NONE;
}

static void add_reply(Buffer *line, const Verdict *verdict) {
    const Board *board = verdict->board;
    if (!verdict->analysis) {
        buffer_add_text(line, "OK STATE");
        field_board_status(line, board, &verdict->judged);
        return;
    }
    buffer_add_text(line, verdict->has_cells ? "OK ANALYSE" : "OK SOLVE");
    field_outcome(line, answer_outcome(&verdict->analysis->answer));
    field_cell(line, "best", verdict->analysis->answer.best, board->n);
    uint64_t count = 0;
    for (int cell = 0; cell < board_cell_count(board); cell++)
        count += has_cell(verdict, cell);
    if (verdict->has_cells) field_number(line, "count", count);
}

// The protocol's rows would be further lines, so they go in one field: "0,1:DRAW 0,2:X_WIN:5".
static void add_cells(Buffer *line, const Verdict *verdict) {
    const int n = verdict->board->n;
    Buffer cells = {0};
    for (int cell = 0; cell < n * n; cell++) {
        const Outcome outcome = verdict->analysis->cells[cell];
        if (!has_cell(verdict, cell)) continue;
        buffer_printf(&cells, "%s%d,%d:%s", cells.length ? " " : "", cell / n, cell % n,
                      value_words[outcome.value]);
        if (value_is_win(outcome.value)) buffer_printf(&cells, ":%d", outcome.plies);
    }
    field_text(line, "cells", buffer_text(&cells));
    buffer_free(&cells);
}

// Also frees the line.
static json_t *json_of(Buffer *line) {
    static const char *const numbers[] = {"n", "k", "x_count", "o_count", "plies", "count", NULL};
    json_t *object = json_object();
    Message message;
    const bool is_read = *buffer_text(line) && message_read(line->data, &message);
    for (size_t i = 0; is_read && i < message.field_count; i++) {
        const char *key = message.fields[i].key;
        json_object_set_new(object, key,
                            word_find(numbers, key) == NO_WORD
                                ? json_string(message.fields[i].value)
                                : json_integer(message_number(&message, key)));
    }
    buffer_free(line);
    return object;
}

static json_t *json_of_cells(const Verdict *verdict) {
    json_t *cells = json_array();
    for (int cell = 0; cell < board_cell_count(verdict->board); cell++) {
        if (!has_cell(verdict, cell)) continue;
        Buffer row = {0};
        buffer_add_text(&row, "* CELL");
        field_cell(&row, "at", cell, verdict->board->n);
        field_outcome(&row, verdict->analysis->cells[cell]);
        json_array_append_new(cells, json_of(&row));
    }
    return cells;
}

void format_verdict(const Verdict *verdict, Format format) {
    Buffer line = {0};
    add_reply(&line, verdict);
    if (format == FORMAT_JSON) {
        json_t *object = json_of(&line);
        if (verdict->has_cells) json_object_set_new(object, "cells", json_of_cells(verdict));
        print_json(object);
        return;
    }
    if (verdict->has_cells) add_cells(&line, verdict);
    buffer_add_char(&line, '\n');
    print(&line);
}

void format_error(const char *code, const char *sentence, Format format) {
    if (format == FORMAT_JSON)
        print_json(json_pack("{ssss}", "error", code, "message", sentence));
    else
        printf("ERR %s %s\n", code, sentence);
}

void format_status_report(const Verdict *verdict, int margin) {
    Buffer text = {0};
    draw_report(&text, verdict->board, verdict->judged.standing.status, margin);
    print(&text);
}

void format_marked_board(const Verdict *verdict, int margin) {
    const Board *board = verdict->board;
    printf("GAME STATUS: %s\n%*s  ", status_texts[verdict->judged.standing.status], margin, "");
    for (int column = 0; column < board->n; column++)
        printf("%4d ", column);
    for (int cell = 0; cell < board_cell_count(board); cell++) {
        const bool is_best = cell == verdict->analysis->answer.best;
        const Mark mark = (Mark)board->cells[cell];
        if (cell % board->n == 0) printf("\n%*s%d ", margin, "", cell / board->n);
        const OutcomeSign sign =
            phrase_outcome_sign(verdict->analysis->cells[cell], verdict->judged.standing.turn);
        const char *text = has_cell(verdict, cell) ? sign.text
                           : mark != MARK_NONE     ? mark_words[mark]
                           : is_best               ? "*"
                                                   : ".";
        printf("%*s%s%c", 4 - (int)strlen(text), is_best ? "[" : "", text, is_best ? ']' : ' ');
    }
    putchar('\n');
    if (verdict->has_cells && verdict->analysis->answer.best != NO_CELL)
        printf("For %s, %s\n", mark_words[verdict->judged.standing.turn], OUTCOME_SIGN_LEGEND);
}

static void print_cells(const Verdict *verdict) {
    const int n = verdict->board->n;
    for (int cell = 0; cell < n * n; cell++) {
        const Outcome outcome = verdict->analysis->cells[cell];
        if (!has_cell(verdict, cell)) continue;
        Buffer text = {0};
        buffer_printf(&text, "CELL %d,%d: %s (", cell / n, cell % n, value_words[outcome.value]);
        phrase_outcome(&text, outcome, verdict->judged.standing.turn);
        buffer_add_text(&text, ")\n");
        print(&text);
    }
}

void format_answer(const Verdict *verdict, int seconds, bool is_terminal) {
    static const char *const meanings[] = {[VALUE_X_WIN] = "X can force a win",
                                           [VALUE_O_WIN] = "O can force a win",
                                           [VALUE_DRAW] = "neither side can force a win"};
    const Answer *answer = &verdict->analysis->answer;
    const Mark mover = verdict->judged.standing.turn;
    const int n = verdict->board->n;
    Buffer text = {0};
    buffer_printf(&text, "VALUE: %s (", value_words[answer->value]);
    if (answer->value == VALUE_UNKNOWN)
        buffer_printf(&text, "nothing proven in %d s; --seconds N searches longer", seconds);
    else
        buffer_add_text(&text,
                        answer->best == NO_CELL ? "the game is over" : meanings[answer->value]);
    if (answer->best == NO_CELL)
        buffer_add_text(&text, ")\nBEST MOVE: none");
    else
        buffer_printf(&text, ")\nBEST MOVE: %d,%d (row,column, for %s)", answer->best / n,
                      answer->best % n, mark_words[mover]);
    if (is_terminal && answer->best != NO_CELL && answer->value != VALUE_UNKNOWN) {
        buffer_add_text(&text, ": ");
        phrase_outcome(&text, answer_outcome(answer), mover);
    }
    buffer_add_char(&text, '\n');
    print(&text);
    if (!is_terminal) print_cells(verdict);
}
