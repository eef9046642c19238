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
    const char *folder;   // to run it in, or NULL
    bool wants_crlf;      // at the end of each line that it is sent
} ProgramSpec;

// Parses in place. A command that is just the path of a file runs as program_spec_use_file says.
bool program_spec_read(char *text, ProgramSpec *spec, Problem *problem);

// Sets the kind, and the line ends that its protocol has.
void program_spec_set_kind(ProgramSpec *spec, ProgramKind kind);

// Runs that file: with Python if its name ends in .py, and otherwise by itself. The shell gets the
// path as an argument, so no character in it has any meaning there.
void program_spec_use_file(ProgramSpec *spec, const char *path);
bool path_is_python(const char *path);
#define RUN_PYTHON "exec \"${TTT_PYTHON:-python3}\" -B -- \"$1\""

// Fails if that kind of program cannot play such rounds. If it can, it may still set a warning.
bool program_kind_suits(ProgramKind kind, Rules rules, bool has_opening, Problem *problem);
