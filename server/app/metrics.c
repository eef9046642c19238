#include "server/app/group_commit.h"

#include <inttypes.h>

static void describe(struct evbuffer *out, const char *name, const char *type, const char *help) {
    evbuffer_add_printf(out, "# HELP ttt_%s %s\n# TYPE ttt_%s %s\n", name, help, name, type);
}

static void add(struct evbuffer *out, const char *name, const char *type, const char *help,
                uint64_t value) {
    describe(out, name, type, help);
    evbuffer_add_printf(out, "ttt_%s %" PRIu64 "\n", name, value);
}

static void write_metrics(const void *context, struct evbuffer *out) {
    const GroupCommit *group_commit = context;
    const CoreStats stats = core_stats(group_commit->core);
    add(out, "connections", "gauge", "Connections that speak the protocol.", stats.connections);
    add(out, "games", "gauge", "Live games, with those held for absent players.", stats.games);
    add(out, "moves_total", "counter", "Moves confirmed.", stats.counters.moves);
    add(out, "rounds_total", "counter", "Rounds finished.", stats.counters.rounds);
    describe(out, "errors_total", "counter", "Commands refused, by code.");
    for (size_t code = 0; code < ERROR_COUNT; code++)
        evbuffer_add_printf(out, "ttt_errors_total{code=\"%s\"} %" PRIu64 "\n", error_words[code],
                            stats.counters.errors[code]);
    describe(out, "commit_seconds", "summary", "Time taken to store a tick.");
    evbuffer_add_printf(out, "ttt_commit_seconds_sum %.6f\nttt_commit_seconds_count %" PRIu64 "\n",
                        (double)group_commit->commit_ns / 1e9, group_commit->commits);
    describe(out, "longest_commit_seconds", "gauge",
             "The longest commit so far, with its checkpoint.");
    evbuffer_add_printf(out, "ttt_longest_commit_seconds %.6f\n",
                        (double)group_commit->longest_commit_ns / 1e9);
    add(out, "failed_commits_total", "counter", "Ticks that could not be stored.",
        group_commit->failed_commits);
}

static bool is_healthy(const void *context) {
    return !((const GroupCommit *)context)->is_failing;
}

Monitor metrics_monitor(const GroupCommit *group_commit) {
    return (Monitor){group_commit, is_healthy, write_metrics};
}
