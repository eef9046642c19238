#include "client/boards/found.h"

#include "common/rules/board_string.h"

void sink_marks(Sink sink, size_t line, const char *marks, const char *note) {
    Board board;
    Found found = {.line = line, .board = &board, .note = note};
    Problem problem;
    if (!board_string_read(marks, &board, &problem))
        found = (Found){.line = line, .error = problem.text};
    else if (!note && board_string_is_ambiguous(marks, &problem))
        found.note = problem.text;
    sink.take(sink.context, &found);
}

void sink_error(Sink sink, size_t line, const char *format, ...) {
    Problem problem;
    ARRAY_FORMAT(problem.text, format);
    text_make_safe(problem.text);
    sink.take(sink.context, &(Found){.line = line, .error = problem.text});
}

int board_size_of(const char *text) {
    Board board;
    Problem unused;
    return board_string_read(text, &board, &unused) ? board.rules.n : 0;
}

int board_size_of_count(size_t cells) {
    for (size_t n = MIN_SIZE; n <= MAX_SIZE; n++)
        if (n * n == cells) return (int)n;
    return 0;
}
