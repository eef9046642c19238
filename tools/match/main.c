// ttt-match: a round robin between programs. match.h says how it is put together.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/os/flags.h"
#include "common/os/system.h"
#include "tools/match/match.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static void on_signal(evutil_socket_t number, short what, void *match) {
    (void)number, (void)what;
    ((Match *)match)->is_interrupted = true;
}

static int run(Match *match, Problem *problem) {
    if (!lineup_read(match, problem)) return EXIT_USAGE;
    // A run that is refused leaves both the last run's logs and the database as they were.
    if (!logs_open(match, problem) || !play_open(match, problem) || !logs_empty(match, problem))
        return EXIT_FAILURE;
    fprintf(stderr, "ttt-match: %zu players, with --seed %u\n", match->count,
            match->options.settings.seed);
    trial_run(match);
    play_run(match);
    report_clear_progress(match);
    *problem = match->failure;
    if (match->failure.text[0] || !report_results(match, problem)) return EXIT_FAILURE;
    problem_describe(problem, "Stopped early, so those are the results so far.");
    return match->is_interrupted ? EXIT_BY_SIGNAL + SIGINT : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    static Match match;
    struct event *signals[COUNT_OF(stop_signals)] = {0};
    Problem problem = {"cannot start the event loop"};
    open_standard_descriptors();
    options_parse(&match.options, argc, argv);
    raise_descriptor_limit();
    signal(SIGPIPE, SIG_IGN);
    match.shows_progress = isatty(STDERR_FILENO);
    match.base = event_base_new();
    for (size_t i = 0; match.base && i < COUNT_OF(signals); i++) {
        if (stop_signals[i] == SIGHUP && hang_up_is_ignored()) continue;
        signals[i] = evsignal_new(match.base, stop_signals[i], on_signal, &match);
        if (signals[i]) evsignal_add(signals[i], NULL);
    }
    const int status = match.base ? run(&match, &problem) : EXIT_FAILURE;
    if (status != EXIT_SUCCESS) fprintf(stderr, "ttt-match: %s\n", problem.text);
    lineup_free(&match);
    embedded_close(match.server);
    buffer_free(&match.rounds);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i]) event_free(signals[i]);
    if (match.base) event_base_free(match.base);
    return status;
}
