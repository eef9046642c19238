#include "client/boards/found.h"

#include <jansson.h>

int json_depth_change(const char *line) {
    int change = 0;
    for (bool is_quoted = false; *line; line++) {
        if (*line == '\\' && line[1])
            line++;
        else if (*line == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && strchr("[{", *line))
            change++;
        else if (!is_quoted && strchr("]}", *line))
            change--;
    }
    return change;
}

// Appends the marks of a cell, a row or an array of cells. Returns false for any other value.
static bool add_marks(Buffer *marks, const json_t *value, bool may_be_array) {
    const char *text = json_is_null(value) ? "" : json_string_value(value);
    if (text && !*text) text = "B";
    for (const char *at = text; at && *at; at++)
        buffer_add_char(marks, (char)(*at == ' ' ? 'B' : *at));
    if (text) return true;
    for (size_t i = 0; may_be_array && i < json_array_size(value); i++)
        if (!add_marks(marks, json_array_get(value, i), false)) return false;
    return may_be_array && json_is_array(value);
}

// True if the array is one board, well formed or not, rather than a list of boards.
static bool read_as_board(const json_t *array, size_t line, Sink sink) {
    const size_t count = json_array_size(array);
    LOCAL Buffer marks = {0};
    bool is_board = true;
    bool has_boards = false;
    for (size_t i = 0; is_board && i < count; i++) {
        const size_t start = marks.length;
        is_board = add_marks(&marks, json_array_get(array, i), true);
        has_boards |= board_size_of(buffer_text(&marks) + start) > 0;
        buffer_add_char(&marks, '/');
    }
    is_board =
        is_board && (!has_boards || (count == MAX_SIZE && board_size_of(buffer_text(&marks))));
    if (is_board)
        sink_marks(sink, line, buffer_text(&marks),
                   has_boards
                       ? "Read as the nine rows of a 9x9 board. If they are nine 3x3 boards, "
                         "give each a line of its own."
                       : NULL);
    return is_board;
}

static void read_value(const json_t *value, size_t line, Sink sink) {
    if (json_is_object(value)) value = json_object_get(value, "board");
    if (json_is_string(value)) {
        LOCAL Buffer quoted = {0};
        buffer_printf(&quoted, "\"%s\"", json_string_value(value));
        sink_marks(sink, line, buffer_text(&quoted), NULL);
    } else if (!json_is_array(value)) {
        sink_error(sink, line,
                   "A board in JSON is a string, an array of rows, or an object with "
                   "one of those as its \"board\". Cells are X, O, or blank.");
    } else if (!read_as_board(value, line, sink)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            const json_t *item = json_array_get(value, i);
            const bool is_numeric = json_is_number(item) || json_is_number(json_array_get(item, 0));
            read_value(is_numeric ? NULL : item, line, sink);
            if (is_numeric) return; // one error for the whole board
        }
    }
}

// Python prints its lists with single quotes.
void json_boards_read(const char *text, size_t line, Sink sink) {
    LOCAL Buffer copy = {0};
    json_error_t error;
    const bool is_python = !strchr(text, '"');
    for (; *text; text++)
        buffer_add_char(&copy, (char)(is_python && *text == '\'' ? '"' : *text));
    json_t *value = json_loads(buffer_text(&copy), 0, &error);
    if (value)
        read_value(value, line, sink);
    else
        sink_error(sink, line, "That is not JSON: %s.", error.text);
    json_decref(value);
}
