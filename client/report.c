#include "client/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/files/lines.h"
#include "common/rules/board_string.h"
#include "common/rules/drawing.h"
#include "common/rules/position_status.h"
#include "common/rules/words.h"
#include "common/util/text.h"
#include "os/system.h"
#include "server/engine/engine.h"

// The caller frees the board, whatever the result.
static bool judge(const char *marks, int k, Board **board, PositionStatus *judged,
                  Problem *problem) {
    if (board_string_read(marks, board, problem) != BOARD_STRING_OK) return false;
    if (k > (*board)->n)
        return FAIL(problem, "--k %d does not fit a board of size %d.", k, (*board)->n);
    if (k > 0) (*board)->k = k;
    return position_status_of(*board, judged, problem);
}

static void print_report(const Board *board, const PositionStatus *judged, int margin) {
    Buffer text = {0};
    draw_report(&text, board, judged->standing.status, margin);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

// On standard error, so that standard output holds reports and nothing else.
static void remark(size_t line_number, const char *start, const char *text, const char *end) {
    char place[32] = "";
    if (line_number > 0) snprintf(place, sizeof place, "line %zu: ", line_number);
    fflush(stdout);
    fprintf(stderr, "ttt-client: %s%s%s%s\n", place, start, text, end);
}

static bool report_on(const Options *options, const char *marks, size_t line_number) {
    Board *board = NULL;
    PositionStatus judged;
    Problem problem;
    const bool is_judged = judge(marks, options->choice.settings.k, &board, &judged, &problem);
    if (!is_judged) {
        remark(line_number, "", problem.text, "");
    } else {
        print_report(board, &judged, options->margin);
        if (judged.reachability != REACHABLE)
            remark(line_number, "Note: no game reaches this board, because ",
                   reachability_explained(judged.reachability), ".");
    }
    free(board);
    return is_judged;
}

static bool report_on_line(const Options *options, Line *line, size_t number) {
    if (line->kind == LINE_TOO_LONG) {
        Problem problem;
        problem_describe(&problem, "It is longer than %d bytes. Give one board a line.",
                         MAX_COMMAND_BYTES);
        remark(number, "", problem.text, "");
        return false;
    }
    if (strlen(line->text) < line->length) {
        remark(number, "", "It holds a zero byte, so it is not text.", "");
        return false;
    }
    const char *marks = text_trim(line->text);
    return !*marks || report_on(options, marks, number);
}

static bool report_on_input(const Options *options) {
    Lines lines = {0};
    size_t number = 0;
    bool are_all_good = true;
    while (!lines.has_ended) {
        fflush(stdout);
        lines_read(&lines, STDIN_FILENO);
        for (Line line; lines_next(&lines, &line);)
            are_all_good &= report_on_line(options, &line, ++number);
    }
    if (lines.error) remark(0, "Cannot read standard input: ", strerror(lines.error), "");
    lines_free(&lines);
    return are_all_good && !lines.error;
}

static int exit_status(bool is_good) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
    remark(0, "Cannot write the report: ", strerror(errno), "");
    return EXIT_FAILURE;
}

int report_state(const Options *options) {
    return exit_status(strcmp(options->marks, "-") == 0 ? report_on_input(options)
                                                        : report_on(options, options->marks, 0));
}

typedef struct {
    int64_t started_ms;
    int seconds;
    bool is_shown; // only on a terminal
    int64_t shown_ms;
} Progress;

static bool is_time_spent(void *context, uint64_t nodes) {
    enum { SHOW_EVERY_MS = 200 };
    Progress *progress = context;
    const int64_t spent_ms = monotonic_ms() - progress->started_ms;
    if (progress->is_shown && spent_ms - SHOW_EVERY_MS >= progress->shown_ms) {
        progress->shown_ms = spent_ms;
        fprintf(stderr, "\rSearching: %.1f of %d s, %llu positions", (double)spent_ms / 1000,
                progress->seconds, (unsigned long long)nodes);
    }
    return spent_ms >= (int64_t)progress->seconds * 1000;
}

static void print_answer(const Answer *answer, int n, Mark mover, int seconds) {
    static const char *const meanings[] = {[VALUE_X_WIN] = "X can force a win",
                                           [VALUE_O_WIN] = "O can force a win",
                                           [VALUE_DRAW] = "neither side can force a win"};
    if (answer->value == VALUE_UNKNOWN)
        printf("VALUE: UNKNOWN (nothing proven in %d s; --seconds N searches longer)\n", seconds);
    else
        printf("VALUE: %s (%s)\n", value_words[answer->value],
               answer->best == NO_CELL ? "the game is over" : meanings[answer->value]);
    if (answer->best == NO_CELL)
        printf("BEST MOVE: none\n");
    else
        printf("BEST MOVE: %d,%d (row,column, for %s)\n", answer->best / n, answer->best % n,
               mark_words[mover]);
}

static bool solve(const Options *options, const Board *board, const PositionStatus *judged,
                  Problem *problem) {
    if (judged->reachability != REACHABLE)
        return FAIL(problem, "No game reaches this board, because %s.",
                    reachability_explained(judged->reachability));
    Engine *engine = engine_new(ENGINE_LARGE_BYTES);
    if (!engine) return FAIL(problem, "Out of memory.");
    print_report(board, judged, options->margin);
    fflush(stdout);

    const Question question = question_about(board);
    Progress progress = {monotonic_ms(), options->seconds, isatty(STDERR_FILENO), 0};
    const Answer answer = engine_solve(engine, &question, (Budget){is_time_spent, &progress});
    engine_free(engine);
    if (progress.shown_ms > 0) fprintf(stderr, "\r%60s\r", "");
    print_answer(&answer, board->n, judged->standing.turn, options->seconds);
    return true;
}

int report_solution(const Options *options) {
    Board *board = NULL;
    PositionStatus judged;
    Problem problem;
    const bool is_solved =
        judge(options->marks, options->choice.settings.k, &board, &judged, &problem) &&
        solve(options, board, &judged, &problem);
    if (!is_solved) remark(0, "", problem.text, "");
    free(board);
    return exit_status(is_solved);
}
