// ttt-admin: looks after a server and its database.
#include <signal.h>

#include "common/files/lines.h"
#include "common/os/files.h"
#include "common/os/flags.h"
#include "common/os/system.h"
#include "tools/admin/verbs.h"

#define SERVICE_FOLDER "/var/lib/ttt"
#define SERVICE_DB SERVICE_FOLDER "/games.db"

enum { MANY = 1000 };

typedef struct {
    const char *name;
    size_t least_words;
    size_t most_words;
    const char *example;
    bool (*run)(const Request *request, Problem *problem);
    bool (*run_on_files)(const char *db, const char *file,
                         Problem *problem); // if there is no `run`
} Verb;

static const Verb verbs[] = {
    {"backup", 1, 1, " copy.db", .run_on_files = offline_backup},
    {"restore", 1, 1, " copy.db", .run_on_files = offline_restore},
    {"check", 0, 0, "", .run_on_files = offline_check},
    {"salvage", 1, 1, " copy.db", .run_on_files = offline_salvage},
    {"export", 0, 0, " --format csv", .run = admin_export},
    {"add", 0, MANY, " \"Ann Lee\" Bob", .run = admin_add},
    {"standings", 1, 1, " K7QM3X", .run = admin_standings},
    {"tournament", 1, MANY, " 3 rounds=2", .run = admin_tournament},
    {"begin", 1, 1, " K7QM3X", .run = admin_command},
    {"members", 0, 0, "", .run = admin_list},
    {"players", 0, 0, "", .run = admin_list},
    {"tournaments", 0, 0, "", .run = admin_list},
    {"bans", 0, 0, "", .run = admin_list},
    {"games", 0, 0, "", .run = admin_games},
    {"status", 0, 0, "", .run = admin_status},
    {"who", 0, 0, "", .run = admin_who},
    {"kick", 1, 1, " p12", .run = admin_command},
    {"mute", 1, 1, " p12", .run = admin_command},
    {"unmute", 1, 1, " p12", .run = admin_command},
    {"ban", 1, 1, " p12", .run = admin_command},
    {"unban", 1, 1, " p12", .run = admin_command},
    {"rename", 2, MANY, " p12 Ann Lee", .run = admin_command},
    {"rekey", 1, 1, " p12", .run = admin_rekey},
    {"forget", 1, 1, " p12", .run = admin_command},
    {"close", 1, 1, " K7QM3X", .run = admin_command},
    {"announce", 1, MANY, " Five minutes left", .run = admin_command},
    {"set", 2, 2, " chat off", .run = admin_command},
};

typedef struct {
    Request request;
    int port;
    const Verb *verb;
    const char *words[MANY];
    bool is_for_excel;
} Options;

static Options options = {.request.words = options.words};

static const Flag flags[] = {
    {"db", "PATH", "the server's database", "Which server", .text = &options.request.db},
    {"port", "N", "the default one of the server on that port",
     .number = {&options.port, 1, MAX_PORT}},
    {"file", "ROSTER", "for add: a spreadsheet's CSV file, or -", "For a verb",
     .text = &options.request.roster},
    {"name-column", "A[,B]", "its columns of names, by heading or by number",
     .text = &options.request.columns.names},
    {"id-column", "A", "its column of ids, likewise", .text = &options.request.columns.id},
    {"encoding", "NAME", .help = "its encoding, such as windows-1252, if not UTF-8"},
    {"dry-run", NULL, "for add: only print who would be added", .on = &options.request.is_dry_run},
    {"with-ids", NULL, "for add and standings: add the roster's ids",
     .on = &options.request.shows_ids},
    {"excel", NULL, "mark CSV output as UTF-8, as Excel needs", .on = &options.is_for_excel},
    {"format", "csv|json|sgf", "for export (default csv)", .choice = &options.request.format},
    {"tournament", "CODE", .help = "for export: only its rounds"},
    {0},
};

static bool refuse_words(const Verb *verb, const char *fault, Problem *problem) {
    return FAIL(problem, "too %s words for %s. Try: ttt-admin %s%s", fault, verb->name, verb->name,
                verb->example);
}

static bool take_operand(const char *word, Problem *problem) {
    if (options.verb) {
        if (options.request.word_count == options.verb->most_words)
            return refuse_words(options.verb, "many", problem);
        options.words[options.request.word_count++] = word;
        return *word || FAIL(problem, "a word after %s is empty.", options.verb->name);
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (strcasecmp(word, verbs[i].name) == 0) options.verb = &verbs[i];
    return options.verb || FAIL(problem, "there is no verb '%.40s'.", word);
}

static bool take(const char *flag, char *value, Problem *problem) {
    if (!*flag) return take_operand(value, problem);
    if (flag_is(flag, "encoding"))
        return lines_know_encoding(options.request.columns.encoding = value, problem);
    options.request.tournament = scan_pasted_code(value);
    return *options.request.tournament || FAIL(problem, "it is empty.");
}

static bool prints_csv(void) {
    const Verb *verb = options.verb;
    return verb->run == admin_add || verb->run == admin_rekey || verb->run == admin_standings ||
           verb->run == admin_list || verb->run == admin_games ||
           (verb->run == admin_export && options.request.format == EXPORT_CSV);
}

static bool finish(Problem *problem) {
    const Request *request = &options.request;
    if (request->db && options.port) return FAIL(problem, "give either --db or --port.");
    if (!options.verb) return FAIL(problem, "give a verb, such as check.");
    if ((flag_is_given("format") || request->tournament) && options.verb->run != admin_export)
        return FAIL(problem, "--format and --tournament go with export.");
    if ((request->columns.names || request->columns.id || request->columns.encoding) &&
        !request->roster)
        return FAIL(problem, "--name-column, --id-column and --encoding go with add --file.");
    if (options.is_for_excel && !prints_csv())
        return FAIL(problem, "--excel goes with a verb that prints CSV.");
    if (options.verb->run == admin_add)
        return (request->word_count > 0) != (request->roster != NULL) ||
               FAIL(problem, "add takes either names or --file ROSTER.");
    if (request->roster) return FAIL(problem, "--file goes with add.");
    if (request->is_dry_run) return FAIL(problem, "--dry-run goes with add.");
    if (request->shows_ids && options.verb->run != admin_standings)
        return FAIL(problem, "--with-ids goes with add or standings.");
    return request->word_count >= options.verb->least_words ||
           refuse_words(options.verb, "few", problem);
}

// Without --db, use the database of this user's server, or if there is none, the system service's.
static bool find_db(char path[PATH_MAX], Problem *problem) {
    char link[1];
    const bool is_found =
        default_db_path(options.port ? options.port : DEFAULT_PORT, path, problem);
    // The service's folder may be a symbolic link into a folder that only root can enter.
    const bool has_service = file_stamp(SERVICE_DB).exists || readlink(SERVICE_FOLDER, link, 1) > 0;
    if (options.port || !has_service || (is_found && file_stamp(path).exists)) return is_found;
    snprintf(path, PATH_MAX, "%s", SERVICE_DB);
    return access(SERVICE_FOLDER, X_OK) == 0 ||
           FAIL(problem, "only root can reach the service's %s. Use sudo, or give --db", path);
}

int main(int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-admin",
        .usage = "[OPTION]... VERB [WORD]...",
        .summary =
            "Looks after a ttt-server and its database.\n\nThe file:\n"
            "  backup FILE           copy it to FILE; safe while the server runs\n"
            "  restore FILE          put a backup in its place; stop the server first\n"
            "  check                 check every page and every row\n"
            "  salvage FILE          copy what can be read of a damaged one to FILE\n"
            "  export                print every finished round\n"
            "\nA class or a club:\n"
            "  add NAME...           make members, and print their keys\n"
            "  rekey PLAYER          give one a new key\n"
            "  forget PLAYER         delete one, and take their name out of the history\n"
            "  tournament N [OPTION]...  open one, and print its code\n"
            "  begin CODE            start it\n"
            "  standings CODE        print a tournament's table\n"
            "\nLooking:\n"
            "  status                say whether the server runs, and how busy it is\n"
            "  members, players, games, tournaments, bans  list them as CSV\n"
            "\nKeeping order (a TARGET is a player's id, a connection's number or an address):\n"
            "  who                   list the connections\n"
            "  kick, mute, ban TARGET\n"
            "  unban, unmute TARGET  lift the ban, or the mute\n"
            "  rename TARGET NAME    give them a name that they cannot change\n"
            "  close CODE            end a game or a tournament\n"
            "  announce TEXT         tell everyone\n"
            "  set chat|solve on|off",
        .flags = flags,
        .take = take,
        .finish = finish,
    };
    Problem problem;
    char found_db[PATH_MAX];
    open_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN);
    flags_parse(&line, argc, argv);
    assert(options.verb);
    options.request.verb = options.verb->name;
    if (options.is_for_excel) fputs("\xef\xbb\xbf", stdout);
    if (!options.request.db && find_db(found_db, &problem)) options.request.db = found_db;
    const Request *request = &options.request;
    const bool is_done =
        request->db &&
        (options.verb->run ? options.verb->run(request, &problem)
                           : options.verb->run_on_files(request->db, request->words[0], &problem));
    console_close();
    if (is_done &&
        ((fflush(stdout) == 0 && !ferror(stdout)) || FAIL(&problem, "cannot write the output")))
        return EXIT_SUCCESS;
    fflush(stdout);
    const size_t length = strlen(problem.text);
    fprintf(stderr, "ttt-admin: %s%s\n", problem.text,
            length > 0 && problem.text[length - 1] == '.' ? "" : ".");
    return EXIT_FAILURE;
}
