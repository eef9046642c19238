// ttt-match's command line.
#pragma once

#include "common/programs/spec.h"
#include "common/rules/settings.h"

enum { MAX_PLAYERS = 128 }; // as in any tournament
enum { MAX_COURSE_FILES = 32 };

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } Format;

typedef struct {
    Settings settings; // only its rules and its seed
    int rounds;
    int opening_moves;
    int move_ms;
    int start_ms;
    int think_ms;
    int jobs;
    ProgramKind kind;
    Format format;
    const char *out;
    const char *db;
    bool is_unconfined;
    bool has_sprt;
    double sprt_elo[2];
    char *course_files[MAX_COURSE_FILES];
    size_t course_file_count;
    char *operands[MAX_PLAYERS];
    bool is_reference[MAX_PLAYERS]; // the operand came with --against
    size_t operand_count;
} Options;

// Exits after --help, --version or wrong usage.
const Options *options_parse(int argc, char **argv);
