// --state, --solve and --review: answers about boards, with no server.
#include <poll.h>

#include "client/app/app.h"
#include "client/boards/reader.h"
#include "common/engine/engine.h"
#include "common/files/lines.h"
#include "common/os/files.h"
#include "common/os/thread.h"

typedef struct {
    const Options *options;
    Engine *engine; // made for the first board that is solved
    bool has_failed;
    bool has_tried_proof;
} Report;

// Prints to standard error, so that standard output holds answers and nothing else.
static void remark(size_t line_number, const char *start, const char *text, const char *end) {
    char place[32] = "";
    if (line_number > 0) snprintf(place, sizeof place, "line %zu: ", line_number);
    fflush(stdout);
    fprintf(stderr, "ttt-client: %s%s%s%s\n", place, start, text, end);
}

static void refuse(Report *report, size_t line_number, const char *code, const char *sentence) {
    report->has_failed = true;
    if (report->options->format == FORMAT_REPORT)
        remark(line_number, "", sentence, "");
    else
        format_error(code, sentence, report->options->format);
}

typedef struct {
    const Engine *engine;
    int64_t started_ms;
    int seconds;
    bool is_shown; // only on a terminal
    int64_t shown_ms;
} Progress;

enum { PROGRESS_COLUMNS = 79 };

static void show_progress(const Progress *progress, uint64_t nodes) {
    const ProofProgress headway = engine_proof_progress(progress->engine);
    char answered[PROGRESS_COLUMNS] = "";
    char line[2 * PROGRESS_COLUMNS];
    if (headway.moves > 0)
        snprintf(answered, sizeof answered, ", %.1f of %d moves answered", headway.answered,
                 headway.moves);
    snprintf(line, sizeof line, "Searching: %.1f of %d s, %llu positions%s",
             (double)progress->shown_ms / 1000, progress->seconds, (unsigned long long)nodes,
             answered);
    fprintf(stderr, "\r%-*.*s", PROGRESS_COLUMNS, PROGRESS_COLUMNS, line);
}

static bool is_time_spent(void *context, uint64_t nodes) {
    enum { SHOW_EVERY_MS = 200 };
    Progress *progress = context;
    const int64_t spent_ms = monotonic_ms() - progress->started_ms;
    if (progress->is_shown && spent_ms - SHOW_EVERY_MS >= progress->shown_ms) {
        progress->shown_ms = spent_ms;
        show_progress(progress, nodes);
    }
    return spent_ms >= (int64_t)progress->seconds * 1000;
}

// Writes to a temporary file, and renames it once the proof is complete. Sets `problem` on failure.
static Answer prove(Report *report, const Question *question, Budget budget, Problem *problem) {
    const char *path = report->options->proof_path;
    char partial[PATH_MAX + 32];
    Answer answer = {.best = NO_CELL};
    snprintf(partial, sizeof partial, "%s.%ld.part", path, (long)getpid());
    file_delete_on_signal(partial);
    FILE *file = fopen(partial, "wx");
    if (!file) {
        file_delete_on_signal(NULL);
        problem_describe(problem, "%s: %s.", path, strerror(errno));
        return answer;
    }
    const bool is_proven =
        engine_prove(report->engine, question, budget, physical_memory_bytes() / 2, file, &answer);
    const bool has_error = ferror(file) != 0;
    if (fclose(file) != 0 || has_error || (is_proven && !file_replace(partial, path)))
        problem_describe(problem, "%s: %s.", path, strerror(errno));
    else if (!is_proven)
        problem_describe(problem, "it needs more %s.",
                         budget.is_spent(budget.context, answer.nodes) ? "--seconds" : "memory");
    unlink(partial);
    file_delete_on_signal(NULL);
    return answer;
}

// Returns false if there is no answer to print, as when the proof's file cannot be created.
static bool search(Report *report, const Board *board, Analysis *analysis) {
    const Question question = {.board = *board};
    Progress progress = {report->engine, monotonic_ms(), report->options->seconds,
                         isatty(STDERR_FILENO), 0};
    const Budget budget = {is_time_spent, &progress};
    Problem problem = {""};
    if (report->options->shows_all)
        engine_analyse(report->engine, &question, budget, analysis);
    else if (report->options->proof_path)
        analysis->answer = prove(report, &question, budget, &problem);
    else
        analysis->answer = engine_solve(report->engine, &question, budget);
    if (progress.shown_ms > 0) fprintf(stderr, "\r%*s\r", PROGRESS_COLUMNS, "");
    if (!problem.text[0]) return true;
    remark(0, "No proof was written: ", problem.text, "");
    report->has_failed = true;
    return analysis->answer.best != NO_CELL;
}

static void solve(Report *report, size_t line_number, ReportItem item) {
    const Options *options = report->options;
    Problem problem;
    if (item.judged.reachability != REACHABLE) {
        problem_describe(&problem, "No game reaches %s board, because %s.",
                         options->format == FORMAT_REPORT ? "this" : "that",
                         reachability_explained(item.judged.reachability));
        refuse(report, line_number, "IMPOSSIBLE_BOARD", problem.text);
        return;
    }
    if (options->proof_path &&
        (report->has_tried_proof || item.judged.play_state.turn == MARK_NONE)) {
        refuse(report, line_number, "BAD_ARGUMENT",
               report->has_tried_proof ? "A proof is of one board, and this is another."
                                       : "This game is over, so there is nothing to prove.");
        return;
    }
    report->has_tried_proof = true;
    if (!report->engine && !(report->engine = engine_new((size_t)options->table_mb << 20))) {
        refuse(report, line_number, "BUSY", "Out of memory. Try a smaller --table-mb.");
        return;
    }
    engine_use_threads(report->engine, options->threads, threads_run_together);
    const bool is_terminal = isatty(STDOUT_FILENO);
    if (options->format == FORMAT_REPORT && !is_terminal)
        format_status_report(&item, options->margin);
    fflush(stdout);
    Analysis analysis = {0};
    if (!search(report, item.board, &analysis)) return;
    item.analysis = &analysis;
    item.has_cells = options->shows_all;
    if (options->format != FORMAT_REPORT) {
        format_item(&item, options->format);
        return;
    }
    if (is_terminal) format_marked_board(&item, options->margin);
    format_answer(&item, options->seconds, is_terminal);
}

static void answer(Report *report, size_t line_number, Board *board) {
    const Options *options = report->options;
    const uint8_t k = options->choice.settings.rules.k;
    ReportItem item = {.board = board};
    Problem problem;
    if (k > 0 && k <= board->rules.n) board->rules.k = k;
    if (!board_set_variant(board, options->choice.settings.rules.variant, options->last,
                           &problem)) {
        refuse(report, line_number, "BAD_ARGUMENT", problem.text);
    } else if (k > board->rules.n) {
        problem_describe(&problem, "--k %d does not fit a board of size %d.", k, board->rules.n);
        refuse(report, line_number, "BAD_ARGUMENT", problem.text);
    } else if (!position_status_of(board, &item.judged, &problem)) {
        refuse(report, line_number, "IMPOSSIBLE_BOARD", problem.text);
    } else if (options->mode == MODE_SOLVE) {
        solve(report, line_number, item);
    } else if (options->format != FORMAT_REPORT) {
        format_item(&item, options->format);
    } else {
        format_status_report(&item, options->margin);
        if (item.judged.reachability != REACHABLE)
            remark(line_number, "Note: no game reaches this board, because ",
                   reachability_explained(item.judged.reachability), ".");
    }
}

static void on_found(void *context, const Found *found) {
    if (found->board) answer(context, found->line, found->board);
    if (found->error) refuse(context, found->line, "BAD_BOARD", found->error);
    if (found->note) remark(found->line, "Note: ", found->note, "");
}

static void add_line(BoardReader *reader, const Line *line) {
    static_assert(MAX_COMMAND_BYTES == 1024, "the message names it");
    if (line->kind == LINE_TOO_LONG)
        board_reader_refuse(reader, "It is longer than 1024 bytes. Give one board a line.");
    else if (strlen(line->text) < line->length)
        board_reader_refuse(
            reader, "It holds a zero byte. If it is UTF-16 or UTF-32, name that with --encoding.");
    else
        board_reader_add(reader, line->text);
}

static void read_input(Report *report) {
    BoardReader reader = {.sink = {on_found, report}};
    Lines lines = {.encoding = report->options->encoding};
    while (!lines.has_ended && !ferror(stdout)) {
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0)
            board_reader_pause(&reader);
        fflush(stdout);
        lines_read(&lines, STDIN_FILENO);
        for (Line line; lines_next(&lines, &line);)
            add_line(&reader, &line);
    }
    board_reader_end(&reader);
    if (lines.error == EILSEQ)
        remark(reader.line_number + 1, "This does not fit the encoding, so reading stops here. ",
               "Name the right one with --encoding.", "");
    else if (lines.error)
        remark(0, "Cannot read standard input: ", strerror(lines.error), "");
    report->has_failed |= lines.error != 0;
    lines_free(&lines);
}

static void review_round(Report *report) {
    const Options *options = report->options;
    Review review = {.rules = game_choice_rules(&options->choice.settings)};
    Problem problem;
    if (!review_read_moves(&review, options->marks, &problem)) {
        refuse(report, 0, "BAD_ARGUMENT", problem.text);
    } else if (!(report->engine = engine_new(ENGINE_SMALL_BYTES))) {
        refuse(report, 0, "BUSY", "Out of memory.");
    } else {
        Progress progress = {report->engine, monotonic_ms(), options->seconds, false, 0};
        engine_review(report->engine, &review, 1, (Budget){is_time_spent, &progress});
        format_review(&review, options->format);
    }
}

int report_run(const Options *options) {
    Report report = {.options = options};
    if (options->mode == MODE_REVIEW)
        review_round(&report);
    else if (strcmp(options->marks, "-") == 0)
        read_input(&report);
    else
        board_read_argument(options->marks, (Sink){on_found, &report});
    engine_free(report.engine);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return report.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
    remark(0, "Cannot write the report: ", strerror(errno), "");
    return EXIT_FAILURE;
}
