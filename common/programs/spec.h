// How a program is named as a player: [NAME=][KIND:]COMMAND.
#pragma once

#include "common/rules/rules.h"

typedef enum { KIND_LINE, KIND_CODINGAME, KIND_GOMOCUP } ProgramKind;
extern const char *const program_kind_words[];

typedef struct {
    const char *name; // NULL if none was given
    ProgramKind kind;
    const char *command;  // for the shell
    const char *argument; // its $1, or NULL
    bool is_executable;   // the command only runs `argument`
} ProgramSpec;

// Parses in place. A command that is just the path of a file runs that file: with Python if its
// name ends in .py, and otherwise as an executable.
bool program_spec_read(char *text, ProgramSpec *spec, Problem *problem);

// Fails if that kind of program cannot play such rounds. If it can, it may still set a warning.
bool program_kind_suits(ProgramKind kind, Rules rules, bool has_opening, Problem *problem);
