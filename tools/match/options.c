#include "tools/match/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/os/flags.h"
#include "common/os/system.h"
#include "common/rules/words.h"
#include "common/util/scan.h"
#include "server/embedded.h"
#include "tools/match/handed_in/tree.h"

enum { HOUR_MS = 3600 * 1000 };

typedef enum {
    FLAG_SIZE,
    FLAG_K,
    FLAG_RULES,
    FLAG_ROUNDS,
    FLAG_AGAINST,
    FLAG_SPRT,
    FLAG_OPENING,
    FLAG_SEED,
    FLAG_MOVE_MS,
    FLAG_START_MS,
    FLAG_THINK_MS,
    FLAG_JOBS,
    FLAG_KIND,
    FLAG_WITH,
    FLAG_NO_SANDBOX,
    FLAG_FORMAT,
    FLAG_OUT,
    FLAG_DB,
} FlagId;

static const Flag flags[] = {
    [FLAG_SIZE] = {"size", "N", "an N by N board, from 3 (default) to 9", "The game"},
    [FLAG_K] = {"k", "K", "marks in a row to win (default: the size)", NULL},
    [FLAG_RULES] = {"rules", "standard|ultimate", "the game (default standard)", NULL},
    [FLAG_ROUNDS] = {"rounds", "R", "for each pair, swapping marks (default 2, at most 100000)",
                     NULL},
    [FLAG_AGAINST] = {"against", "PLAYER", "each other player meets only these; may be repeated",
                      NULL},
    [FLAG_SPRT] = {"sprt", "ELO0,ELO1", "stop once the first of two is found ELO0 or ELO1 stronger",
                   NULL},
    [FLAG_OPENING] = {"opening", "M", "start each two rounds from M random moves (default 0)",
                      NULL},
    [FLAG_SEED] = {"seed", "N", "repeat the openings and the computer's moves", NULL},
    [FLAG_MOVE_MS] = {"move-ms", "N", "a program's time for a move (default 1000)", "The players"},
    [FLAG_START_MS] = {"start-ms", "N", "its extra time for a round's first answer (default 5000)",
                       NULL},
    [FLAG_THINK_MS] = {"think-ms", "N", "the time that computer:8 takes (default 600)", NULL},
    [FLAG_JOBS] = {"jobs", "N", "rounds played at once (default: one for each core)", NULL},
    [FLAG_KIND] = {"kind", "line|codingame|gomocup", "of their programs (default line)",
                   "Submissions"},
    [FLAG_WITH] = {"with", "FILE", "give each a copy of that file or folder; may be repeated",
                   NULL},
    [FLAG_NO_SANDBOX] = {"no-sandbox", NULL,
                         "do not confine them, so that they run with your rights", NULL},
    [FLAG_FORMAT] = {"format", "table|csv|json", "of the standings (default table)", "The results"},
    [FLAG_OUT] = {"out", "DIR", "write the standings, the rounds and each log there", NULL},
    [FLAG_DB] = {"db", "FILE", "keep the tournament, for ttt-server to show", NULL},
};

static bool take_sprt(Options *options, const char *value, Problem *problem) {
    enum { MOST_ELO = 1000 };
    double *elo = options->sprt_elo;
    char *end = NULL;
    options->has_sprt = true;
    elo[0] = strtod(value, &end);
    const char *second = end;
    if (end > value && scan_literal(&second, ",")) elo[1] = strtod(second, &end);
    return (end > second && scan_is_at_end(end) && elo[0] >= -MOST_ELO && elo[0] < elo[1] &&
            elo[1] <= (double)MOST_ELO) ||
           FAIL(problem, "give two Elo differences within %d, the smaller first, as in 0,20.",
                MOST_ELO);
}

// The copy keeps the name that was given, so a slash at its end is dropped.
static bool take_course_file(Options *options, char *path, Problem *problem) {
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    if (options->course_file_count == MAX_COURSE_FILES)
        return FAIL(problem, "give at most %d, or a folder.", MAX_COURSE_FILES);
    options->course_files[options->course_file_count++] = path;
    const char *name = path_name(path);
    if (!name[strspn(name, ".")]) return FAIL(problem, "give the file or the folder by its name.");
    return access(path, R_OK) == 0 || FAIL(problem, "%s: %s", path, strerror(errno));
}

static bool take(void *context, int flag, char *value, Problem *problem) {
    Options *options = context;
    Rules *rules = &options->settings.rules;
    int found = NO_WORD;
    switch ((FlagId)flag) {
    case FLAG_SIZE:
        return rules_read_size(value, &rules->n, problem) == SIZE_OK;
    case FLAG_K:
        return rules_read_k(value, MAX_SIZE, &rules->k, problem);
    case FLAG_RULES:
        return rules_read_variant(value, &rules->variant, problem);
    case FLAG_ROUNDS:
        return flag_integer(value, 1, MAX_MATCH_ROUNDS, &options->rounds, problem);
    case FLAG_AGAINST:
        break;
    case FLAG_SPRT:
        return take_sprt(options, value, problem);
    case FLAG_WITH:
        return take_course_file(options, value, problem);
    case FLAG_NO_SANDBOX:
        options->is_unconfined = true;
        return true;
    case FLAG_OPENING:
        return flag_integer(value, 0, MAX_OPENING_MOVES, &options->opening_moves, problem);
    case FLAG_SEED:
        return settings_read_seed(value, &options->settings, problem);
    case FLAG_MOVE_MS:
        return flag_integer(value, 1, HOUR_MS, &options->move_ms, problem);
    case FLAG_START_MS:
        return flag_integer(value, 0, HOUR_MS, &options->start_ms, problem);
    case FLAG_THINK_MS:
        return flag_integer(value, 1, HOUR_MS, &options->think_ms, problem);
    case FLAG_JOBS:
        return flag_integer(value, 1, 1024, &options->jobs, problem);
    case FLAG_KIND:
        found = word_find(program_kind_words, value);
        options->kind = (ProgramKind)found;
        return found != NO_WORD || FAIL(problem, "the kind is line, codingame or gomocup.");
    case FLAG_FORMAT:
        found = word_find((const char *const[]){"table", "csv", "json", NULL}, value);
        options->format = (Format)found;
        return found != NO_WORD || FAIL(problem, "the format is table, csv or json.");
    case FLAG_OUT:
    case FLAG_DB:
        *(flag == FLAG_OUT ? &options->out : &options->db) = value;
        return *value || FAIL(problem, "the path is empty.");
    }
    if (options->operand_count == MAX_PLAYERS)
        return FAIL(problem, "a match has at most %d players.", MAX_PLAYERS);
    options->is_reference[options->operand_count] = flag == FLAG_AGAINST;
    options->operands[options->operand_count++] = value;
    return true;
}

static bool finish(void *context, Problem *problem) {
    Options *options = context;
    Rules *rules = &options->settings.rules;
    if (rules_have_chosen_size(*rules) && rules->n == 0) rules->n = MIN_SIZE;
    if (!rules_settle_flags(rules, problem)) return false;
    if (rules->k == 0) rules->k = rules->n;
    if (options->rounds == 0) options->rounds = options->has_sprt ? MAX_MATCH_ROUNDS : 2;
    if (options->opening_moves > most_opening_moves(*rules))
        return FAIL(problem, "With %d in a row, an opening has at most %d moves.", rules->k,
                    most_opening_moves(*rules));
    if (!options->settings.has_seed)
        random_bytes(&options->settings.seed, sizeof options->settings.seed);
    return options->operand_count > 0 ||
           FAIL(problem, "give the players, as in: ttt-match mine.py computer:3");
}

void options_parse(Options *options, int argc, char **argv) {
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
        .flag_count = COUNT_OF(flags),
        .take = take,
        .finish = finish,
    };
    *options =
        (Options){.move_ms = 1000, .start_ms = 5000, .think_ms = 600, .jobs = processor_count()};
    flags_parse(&line, argc, argv, options);
}
