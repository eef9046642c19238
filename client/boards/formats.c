#include "client/boards/formats.h"

#include <jansson.h>

#include "common/rules/phrases.h"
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

static bool has_cell(const ReportItem *item, int cell) {
    return item->has_cells && item->analysis->answer.best != NO_CELL &&
           board_check_move(item->board, cell / item->board->rules.n,
                            cell % item->board->rules.n) == MOVE_LEGAL;
}

static void add_reply(Buffer *line, const ReportItem *item) {
    const Board *board = item->board;
    if (!item->analysis) {
        buffer_add_text(line, "OK STATE");
        field_board_status(line, board, &item->judged);
        return;
    }
    buffer_add_text(line, item->has_cells ? "OK ANALYSE" : "OK SOLVE");
    field_answer(line, &item->analysis->answer, board->rules.n);
    uint64_t count = 0;
    for (int cell = 0; cell < board_cell_count(board); cell++)
        if (has_cell(item, cell)) count++;
    if (item->has_cells) field_number(line, "count", count);
}

// The protocol's rows would be further lines, so they go in one field: "0,1:DRAW 0,2:X_WIN:5".
static void add_cells(Buffer *line, const ReportItem *item) {
    const int n = item->board->rules.n;
    LOCAL Buffer cells = {0};
    for (int cell = 0; cell < n * n; cell++) {
        const Outcome outcome = item->analysis->cells[cell];
        if (!has_cell(item, cell)) continue;
        buffer_printf(&cells, "%s%d,%d:%s", cells.length ? " " : "", cell / n, cell % n,
                      value_words[outcome.value]);
        if (value_is_win(outcome.value)) buffer_printf(&cells, ":%d", outcome.plies);
    }
    field_text(line, "cells", buffer_text(&cells));
}

// Converts the fields of a protocol line to a JSON object, and frees the line.
static json_t *json_of(Buffer *line) {
    static const char *const numbers[] = {"n",          "k",          "x_count", "o_count", "plies",
                                          "count",      "chance",     "ply",     "before",  "after",
                                          "x_accuracy", "o_accuracy", NULL};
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

static json_t *json_of_cells(const ReportItem *item) {
    json_t *cells = json_array();
    for (int cell = 0; cell < board_cell_count(item->board); cell++) {
        if (!has_cell(item, cell)) continue;
        Buffer row = {0};
        buffer_add_text(&row, "* CELL");
        field_cell(&row, "at", cell, item->board->rules.n);
        field_outcome(&row, item->analysis->cells[cell]);
        json_array_append_new(cells, json_of(&row));
    }
    return cells;
}

void format_item(const ReportItem *item, Format format) {
    Buffer line = {0};
    add_reply(&line, item);
    if (format == FORMAT_JSON) {
        json_t *object = json_of(&line);
        if (item->has_cells) json_object_set_new(object, "cells", json_of_cells(item));
        print_json(object);
        return;
    }
    if (item->has_cells) add_cells(&line, item);
    buffer_add_char(&line, '\n');
    print(&line);
}

void format_error(const char *code, const char *sentence, Format format) {
    if (format == FORMAT_JSON)
        print_json(json_pack("{ssss}", "error", code, "message", sentence));
    else
        printf("ERR %s %s\n", code, sentence);
}

void format_status_report(const ReportItem *item, int margin) {
    Buffer text = {0};
    draw_report(&text, item->board, item->judged.play_state.status, margin);
    print(&text);
}

void format_marked_board(const ReportItem *item, int margin) {
    const Board *board = item->board;
    printf("GAME STATUS: %s\n%*s  ", status_texts[item->judged.play_state.status], margin, "");
    for (int column = 0; column < board->rules.n; column++)
        printf("%4d ", column);
    for (int cell = 0; cell < board_cell_count(board); cell++) {
        const bool is_best = cell == item->analysis->answer.best;
        const Mark mark = (Mark)board->cells[cell];
        if (cell % board->rules.n == 0) printf("\n%*s%d ", margin, "", cell / board->rules.n);
        const OutcomeSign sign = phrase_outcome_sign(item->analysis->cells[cell],
                                                     item->judged.play_state.turn, board->rules);
        const char *text = has_cell(item, cell) ? sign.text
                           : mark != MARK_NONE  ? mark_words[mark]
                           : is_best            ? "*"
                                                : ".";
        printf("%*s%s%c", 4 - (int)strlen(text), is_best ? "[" : "", text, is_best ? ']' : ' ');
    }
    putchar('\n');
    if (item->has_cells && item->analysis->answer.best != NO_CELL)
        printf("For %s, %s\n", mark_words[item->judged.play_state.turn], OUTCOME_SIGN_LEGEND);
}

static void print_cells(const ReportItem *item) {
    const int n = item->board->rules.n;
    for (int cell = 0; cell < n * n; cell++) {
        const Outcome outcome = item->analysis->cells[cell];
        if (!has_cell(item, cell)) continue;
        Buffer text = {0};
        buffer_printf(&text, "CELL %d,%d: %s (", cell / n, cell % n, value_words[outcome.value]);
        phrase_outcome(&text, outcome, item->judged.play_state.turn, item->board->rules);
        buffer_add_text(&text, ")\n");
        print(&text);
    }
}

void format_answer(const ReportItem *item, int seconds, bool is_terminal) {
    static const char *const meanings[] = {[VALUE_X_WIN] = "X can force a win",
                                           [VALUE_O_WIN] = "O can force a win",
                                           [VALUE_DRAW] = "neither side can force a win"};
    const Answer *answer = &item->analysis->answer;
    const Mark mover = item->judged.play_state.turn;
    const int n = item->board->rules.n;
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
    if (is_terminal && answer->best != NO_CELL) {
        buffer_add_text(&text, ": ");
        phrase_outcome(&text, answer_outcome(answer), mover, item->board->rules);
    }
    buffer_add_char(&text, '\n');
    print(&text);
    if (!is_terminal) print_cells(item);
}

void format_review(const Review *review, Format format) {
    Buffer text = {0};
    json_t *moves = json_array();
    for (int ply = 0; ply < review->moves.count; ply++) {
        if (format == FORMAT_REPORT) {
            review_describe_move(&text, review, ply, false);
        } else {
            buffer_add_text(&text, "* JUDGED");
            field_judgement(&text, review, ply);
        }
        if (format == FORMAT_JSON)
            json_array_append_new(moves, json_of(&text));
        else
            buffer_add_char(&text, '\n');
    }
    buffer_add_text(&text, format == FORMAT_REPORT ? "\n" : "OK REVIEW");
    (format == FORMAT_REPORT ? review_describe : field_accuracy)(&text, review);
    if (format == FORMAT_LINE) buffer_add_char(&text, '\n');
    if (format == FORMAT_JSON) {
        json_t *object = json_of(&text);
        json_object_set(object, "moves", moves);
        print_json(object);
    }
    json_decref(moves);
    print(&text);
}
