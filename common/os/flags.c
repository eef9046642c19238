#include "common/os/flags.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/util/scan.h"

// getopt_long reports a flag by these numbers, which must not collide with letters.
enum { OPERAND = 1, FIRST_FLAG = 256, VERSION = FIRST_FLAG + MAX_FLAGS };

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
    bool is_shown[MAX_FLAGS] = {false};
    if (line->first_count > 0) puts("\nTo start with:");
    for (size_t i = 0; i < line->first_count; i++) {
        print_flag(&line->flags[line->first_flags[i]]);
        is_shown[line->first_flags[i]] = true;
    }
    for (size_t i = 0; i < line->flag_count; i++) {
        if (line->flags[i].heading) printf("\n%s:\n", line->flags[i].heading);
        if (!is_shown[i]) print_flag(&line->flags[i]);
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

static void take(const CommandLine *line, void *options, int flag, char *value) {
    Problem problem;
    if (line->take(options, flag, value, &problem)) return;
    if (flag == FLAG_OPERAND)
        fprintf(stderr, "%s: %s\n", line->program, problem.text);
    else
        fprintf(stderr, "%s: --%s: %s\n", line->program, line->flags[flag].name, problem.text);
    exit_with_usage(line);
}

void flags_parse(const CommandLine *line, int argc, char **argv, void *options) {
    struct option table[MAX_FLAGS + 3] = {{"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, VERSION}};
    for (size_t i = 0; i < line->flag_count; i++) {
        const char *argument = line->flags[i].argument;
        const int need = !argument            ? no_argument
                         : argument[0] == '[' ? optional_argument
                                              : required_argument;
        table[i + 2] = (struct option){line->flags[i].name, need, NULL, FIRST_FLAG + (int)i};
    }
    for (int found = 0; (found = getopt_long(argc, argv, "-h", table, NULL)) != -1;) {
        if (found == 'h') exit_with_help(line);
        if (found == '?') exit_with_usage(line);
        if (found == VERSION) {
            printf("%s %s\n", line->program, TTT_VERSION);
            exit(EXIT_SUCCESS);
        }
        take(line, options, found == OPERAND ? FLAG_OPERAND : found - FIRST_FLAG, optarg);
    }
    for (; optind < argc; optind++)
        take(line, options, FLAG_OPERAND, argv[optind]);

    Problem problem;
    if (line->finish(options, &problem)) return;
    fprintf(stderr, "%s: %s\n", line->program, problem.text);
    exit_with_usage(line);
}

bool flag_integer(const char *value, int least, int most, int *result, Problem *problem) {
    if (scan_whole_integer(value, least, most, result)) return true;
    return FAIL(problem, "'%.40s' is not a whole number from %d to %d.", value, least, most);
}
