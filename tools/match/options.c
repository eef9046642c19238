#include "tools/match/options.h"

#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/util/scan.h"
#include "server/embedded.h"
#include "tools/match/handed_in/tree.h"

enum { HOUR_MS = 3600 * 1000 };

static Options options;

static const Flag flags[] = {
    {"size", "N", "an N by N board, from 3 (default) to 9", .heading = "The game"},
    {"k", "K", .help = "marks in a row to win (default: the size)"},
    {"rules", "standard|ultimate", .help = "the game (default standard)"},
    {"rounds", "R", "for each pair, swapping marks (default 2, at most 100000)",
     .number = {&options.rounds, 1, MAX_MATCH_ROUNDS}},
    {"against", "PLAYER", .help = "each other player meets only these; may be repeated"},
    {"sprt", "ELO0,ELO1", .help = "stop once the first of two is found ELO0 or ELO1 stronger"},
    {"opening", "M", "start each two rounds from M random moves (default 0)",
     .number = {&options.opening_moves, 0, MAX_OPENING_MOVES}},
    {"seed", "N", .help = "repeat the openings and the computer's moves"},
    {"move-ms", "N", "a program's time for a move (default 1000)", "The players",
     .number = {&options.move_ms, 1, HOUR_MS}},
    {"start-ms", "N", "its extra time for a round's first answer (default 5000)",
     .number = {&options.start_ms, 0, HOUR_MS}},
    {"think-ms", "N", "the time that computer:8 takes (default 600)",
     .number = {&options.think_ms, 1, HOUR_MS}},
    {"jobs", "N", "rounds played at once (default: one for each core)",
     .number = {&options.jobs, 1, 1024}},
    {"kind", "line|codingame|gomocup", "of their programs (default line)", "Submissions",
     .choice = &options.kind},
    {"with", "FILE", .help = "give each a copy of that file or folder; may be repeated"},
    {"no-sandbox", NULL, "do not confine them, so that they run with your rights",
     .on = &options.is_unconfined},
    {"format", "table|csv|json", "of the standings (default table)", "The results",
     .choice = &options.format},
    {"out", "DIR", "write the standings, the rounds and each log there", .text = &options.out},
    {"db", "FILE", "keep the tournament, for ttt-server to show", .text = &options.db},
    {0},
};

static bool take_sprt(const char *value, Problem *problem) {
    enum { MOST_ELO = 1000 };
    double *elo = options.sprt_elo;
    char *end = NULL;
    options.has_sprt = true;
    elo[0] = strtod(value, &end);
    const char *second = end;
    if (end > value && scan_literal(&second, ",")) elo[1] = strtod(second, &end);
    return (end > second && scan_is_at_end(end) && elo[0] >= -MOST_ELO && elo[0] < elo[1] &&
            elo[1] <= (double)MOST_ELO) ||
           FAIL(problem, "give two Elo differences within %d, the smaller first, as in 0,20.",
                MOST_ELO);
}

// The copy keeps the name that was given, so a slash at its end is dropped.
static bool take_course_file(char *path, Problem *problem) {
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    if (options.course_file_count == MAX_COURSE_FILES)
        return FAIL(problem, "give at most %d, or a folder.", MAX_COURSE_FILES);
    options.course_files[options.course_file_count++] = path;
    const char *name = path_name(path);
    if (!name[strspn(name, ".")]) return FAIL(problem, "give the file or the folder by its name.");
    return access(path, R_OK) == 0 || FAIL(problem, "%s: %s", path, strerror(errno));
}

static bool take(const char *flag, char *value, Problem *problem) {
    Rules *rules = &options.settings.rules;
    if (flag_is(flag, "size")) return rules_read_size(value, &rules->n, problem) == SIZE_OK;
    if (flag_is(flag, "k")) return rules_read_k(value, MAX_SIZE, &rules->k, problem);
    if (flag_is(flag, "rules")) return rules_read_variant(value, &rules->variant, problem);
    if (flag_is(flag, "sprt")) return take_sprt(value, problem);
    if (flag_is(flag, "with")) return take_course_file(value, problem);
    if (flag_is(flag, "seed")) return settings_read_seed(value, &options.settings, problem);
    if (options.operand_count == MAX_PLAYERS)
        return FAIL(problem, "a match has at most %d players.", MAX_PLAYERS);
    options.is_reference[options.operand_count] = flag_is(flag, "against");
    options.operands[options.operand_count++] = value;
    return true;
}

static bool finish(Problem *problem) {
    Rules *rules = &options.settings.rules;
    if (rules_have_chosen_size(*rules) && rules->n == 0) rules->n = MIN_SIZE;
    if (!rules_settle_flags(rules, problem)) return false;
    if (rules->k == 0) rules->k = rules->n;
    if (options.rounds == 0) options.rounds = options.has_sprt ? MAX_MATCH_ROUNDS : 2;
    if (options.opening_moves > most_opening_moves(*rules))
        return FAIL(problem, "With %d in a row, an opening has at most %d moves.", rules->k,
                    most_opening_moves(*rules));
    if (!options.settings.has_seed) options.settings.seed = (uint32_t)random_number();
    return options.operand_count > 0 ||
           FAIL(problem, "give the players, as in: ttt-match mine.py computer:3");
}

const Options *options_parse(int argc, char **argv) {
    static const CommandLine line = {
        .program = "ttt-match",
        .usage = "[OPTION]... PLAYER...",
        .summary =
            "Plays a round robin between programs, with no server to start. A PLAYER is:\n"
            "  FOLDER or FILE.zip      a class's submissions, which are built and confined\n"
            "  [NAME=][KIND:]COMMAND   one program; KIND is line, codingame or gomocup\n"
            "  computer:LEVEL          the computer, from 1 to 8\n\n"
            "A line program reads its turn, such as \"XOBBBBBBB X 3 0,2 1,0 ...\": the board,\n"
            "its mark, k and the legal cells. It prints one of those cells, on a line.",
        .flags = flags,
        .take = take,
        .finish = finish,
    };
    options =
        (Options){.move_ms = 1000, .start_ms = 5000, .think_ms = 600, .jobs = processor_count()};
    flags_parse(&line, argc, argv);
    return &options;
}
