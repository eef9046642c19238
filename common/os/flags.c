#include "common/os/flags.h"

#include <getopt.h>

#include "common/util/scan.h"

// getopt_long reports a flag by these numbers, which must not collide with letters.
enum { OPERAND = 1, FIRST_FLAG = 256, VERSION = FIRST_FLAG + MAX_FLAGS };

static const char *given[MAX_FLAGS]; // the name of each flag that was given, by its index
static const char *bare_flag = "";

static void print_flag(const Flag *flag) {
    char form[64];
    if (!flag->argument)
        snprintf(form, sizeof form, "--%s", flag->name);
    else if (flag->argument[0] == '[')
        snprintf(form, sizeof form, "--%s[=%s", flag->name, flag->argument + 1);
    else
        snprintf(form, sizeof form, "--%s %s", flag->name, flag->argument);
    printf(strlen(form) > 20 ? "  %s\n                        %s\n" : "  %-21s %s\n", form,
           flag->help);
}

static _Noreturn void exit_with_help(const CommandLine *line) {
    printf("Usage: %s %s\n%s\n", line->program, line->usage, line->summary);
    if (line->flags->is_basic) puts("\nTo start with:");
    for (const Flag *flag = line->flags; flag->name; flag++)
        if (flag->is_basic) print_flag(flag);
    for (const Flag *flag = line->flags; flag->name; flag++) {
        if (flag->heading) printf("\n%s:\n", flag->heading);
        if (!flag->is_basic) print_flag(flag);
    }
    putchar('\n');
    print_flag(&(Flag){.name = "help", .help = "show this help"});
    print_flag(&(Flag){.name = "version", .help = "show the version"});
    exit(EXIT_SUCCESS);
}

static _Noreturn void exit_with_usage(const CommandLine *line) {
    fprintf(stderr, "Try '%s --help'.\n", line->program);
    exit(EXIT_USAGE);
}

static bool take_choice(const Flag *flag, const char *value, Problem *problem) {
    int index = 0;
    for (const char *word = flag->argument; *word; word += *word == '|', index++) {
        const size_t length = strcspn(word, "|");
        if (strlen(value) == length && strncasecmp(word, value, length) == 0)
            return memcpy(flag->choice, &index, sizeof index);
        word += length;
    }
    return FAIL(problem, "'%.40s' is not one of %s.", value, flag->argument);
}

static bool store(const CommandLine *line, const Flag *flag, char *value, Problem *problem) {
    if (flag->on || flag->off) {
        *(flag->on ? flag->on : flag->off) = flag->on != NULL;
        return true;
    }
    if (value && flag->text) return *(*flag->text = value) || FAIL(problem, "it is empty.");
    if (value && flag->choice) return take_choice(flag, value, problem);
    if (!flag->number.value) return line->take(flag->name, value, problem);
    return scan_whole_integer(value, flag->number.least, flag->number.most, flag->number.value) ||
           FAIL(problem, "'%.40s' is not a whole number from %d to %d.", value, flag->number.least,
                flag->number.most);
}

static void take(const CommandLine *line, const Flag *flag, char *value) {
    Problem problem;
    if (!store(line, flag, value, &problem)) {
        fprintf(stderr, *flag->name ? "%s: --%s: %s\n" : "%s: %s%s\n", line->program, flag->name,
                problem.text);
        exit_with_usage(line);
    }
    bare_flag = value ? "" : flag->name;
}

void flags_parse(const CommandLine *line, int argc, char **argv) {
    static const Flag operand = {.name = ""};
    struct option table[MAX_FLAGS + 3] = {{"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, VERSION}};
    for (int i = 0; line->flags[i].name; i++) {
        const char *argument = line->flags[i].argument;
        const int need = !argument            ? no_argument
                         : argument[0] == '[' ? optional_argument
                                              : required_argument;
        table[i + 2] = (struct option){line->flags[i].name, need, NULL, FIRST_FLAG + i};
    }

    for (int found = 0; (found = getopt_long(argc, argv, "-h", table, NULL)) != -1;) {
        if (found == 'h') exit_with_help(line);
        if (found == '?') exit_with_usage(line);
        if (found == VERSION) {
            printf("%s %s\n", line->program, TTT_VERSION);
            exit(EXIT_SUCCESS);
        }
        const Flag *flag = found == OPERAND ? &operand : &line->flags[found - FIRST_FLAG];
        if (found != OPERAND) given[found - FIRST_FLAG] = flag->name;
        take(line, flag, optarg);
    }
    for (; optind < argc; optind++)
        take(line, &operand, argv[optind]);
    Problem problem;
    if (line->finish(&problem)) return;
    fprintf(stderr, "%s: %s\n", line->program, problem.text);
    exit_with_usage(line);
}

bool flag_is_given(const char *name) {
    for (size_t i = 0; i < MAX_FLAGS; i++)
        if (given[i] && flag_is(given[i], name)) return true;
    return false;
}

bool flag_was_just_given(const char *name) {
    return flag_is(bare_flag, name);
}
