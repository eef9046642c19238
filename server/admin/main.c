// ttt-admin: looks after a server's database.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "common/rules/limits.h"
#include "os/flags.h"
#include "os/system.h"
#include "server/admin/verbs.h"

typedef struct {
    const char *name;
    bool takes_file;
    bool (*run)(const char *db, const char *file, Problem *problem);
} Verb;

static const Verb verbs[] = {
    {"backup", true, admin_backup},
    {"restore", true, admin_restore},
    {"check", false, admin_check},
    {"salvage", true, admin_salvage},
};

typedef struct {
    const char *db;
    int port;
    const Verb *verb;
    const char *file;
} Options;

typedef enum { FLAG_DB, FLAG_PORT } FlagId;

static const Flag flags[] = {
    [FLAG_DB] = {"db", "PATH", "the server's database", "Which database"},
    [FLAG_PORT] = {"port", "N", "the default one of the server on that port (default 7333)", NULL},
};

static bool take_operand(Options *options, const char *word, Problem *problem) {
    if (options->verb) {
        if (!options->verb->takes_file || options->file || !*word)
            return FAIL(problem, "%s takes %s.", options->verb->name,
                        options->verb->takes_file ? "one file" : "no file; use --db");
        options->file = word;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (strcasecmp(word, verbs[i].name) == 0) options->verb = &verbs[i];
    return options->verb || FAIL(problem, "there is no verb '%.40s'.", word);
}

static bool take(void *context, int flag, char *value, Problem *problem) {
    Options *options = context;
    if (flag == FLAG_OPERAND) return take_operand(options, value, problem);
    if (flag == FLAG_PORT) return flag_integer(value, 1, MAX_PORT, &options->port, problem);
    options->db = value;
    return *value || FAIL(problem, "the path is empty.");
}

static bool finish(void *context, Problem *problem) {
    const Options *options = context;
    if (options->db && options->port) return FAIL(problem, "give either --db or --port.");
    if (!options->verb) return FAIL(problem, "give a verb, such as check.");
    return !options->verb->takes_file || options->file ||
           FAIL(problem, "%s needs a file, as in: %s copy.db", options->verb->name,
                options->verb->name);
}

int main(int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-admin",
        .usage = "[OPTION]... VERB [FILE]",
        .summary = "Looks after the database of a ttt-server.\n\nVerbs:\n"
                   "  backup FILE           copy it to FILE; safe while the server runs\n"
                   "  restore FILE          put a backup in its place; stop the server first\n"
                   "  check                 check every page, and every live game\n"
                   "  salvage FILE          copy what can be read of a damaged one to FILE",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .take = take,
        .finish = finish,
    };
    Options options = {0};
    Problem problem;
    char default_db[PATH_MAX];
    open_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN);
    flags_parse(&line, argc, argv, &options);
    if ((options.db ||
         default_db_path(options.port ? options.port : DEFAULT_PORT, default_db, &problem)) &&
        options.verb->run(options.db ? options.db : default_db, options.file, &problem))
        return EXIT_SUCCESS;
    fflush(stdout);
    fprintf(stderr, "ttt-admin: %s.\n", problem.text);
    return EXIT_FAILURE;
}
