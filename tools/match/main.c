// ttt-match: plays programs against each other. match.h says how it is put together.
#include <signal.h>

#include "common/os/flags.h"
#include "common/os/system.h"
#include "tools/match/match.h"

static void on_signal(evutil_socket_t number UNUSED, short what UNUSED, void *match) {
    ((Match *)match)->is_interrupted = true;
}

static int run(Match *match, Problem *problem) {
    if (!lineup_read(match, problem)) return match->failure.text[0] ? EXIT_FAILURE : EXIT_USAGE;
    // It is made now, so that it can be kept from the submissions.
    if (match->options.out && mkdir(match->options.out, 0777) != 0 && errno != EEXIST) {
        problem_describe(problem, "--out %s: %s", match->options.out, strerror(errno));
        return EXIT_FAILURE;
    }
    // A run that is refused leaves both the last run's results and the database as they were.
    if (!play_pair_up(match, problem) || !seats_open(match, problem) ||
        !record_open(match, problem) || !record_begin(match, problem) ||
        !logs_write(match, false, problem))
        return EXIT_FAILURE;
    fprintf(stderr, "ttt-match: %zu players, with --seed %u\n", match->count,
            match->options.settings.seed);
    trial_run(match);
    play_run(match);
    report_clear_progress(match);
    *problem = match->failure;
    if (match->failure.text[0] || !record_finish(match, problem) ||
        !report_results(match, problem) || !logs_write(match, true, problem))
        return EXIT_FAILURE;
    problem_describe(problem, "Stopped early, so those are the results so far.");
    return match->is_interrupted ? EXIT_BY_SIGNAL + SIGINT : EXIT_SUCCESS;
}

// What is left at the end is not freed, since the process exits.
int main(int argc, char **argv) {
    static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
    static Match match;
    Problem problem = {"cannot start the event loop"};
    open_standard_descriptors();
    match.options = *options_parse(argc, argv);
    children_write_lines_at_once();
    signal(SIGPIPE, SIG_IGN);
    match.shows_progress = isatty(STDERR_FILENO);
    match.base = event_base_new();
    for (size_t i = 0; match.base && i < COUNT_OF(stop_signals); i++) {
        if (stop_signals[i] == SIGHUP && hang_up_is_ignored()) continue;
        struct event *stop = evsignal_new(match.base, stop_signals[i], on_signal, &match);
        if (stop) evsignal_add(stop, NULL);
    }

    const int status = match.base ? run(&match, &problem) : EXIT_FAILURE;
    if (status != EXIT_SUCCESS) fprintf(stderr, "ttt-match: %s\n", problem.text);
    seats_close(&match);
    if (match.work.text[0]) tree_remove(match.work.text);
    archive_close(match.archive);
    return status;
}
