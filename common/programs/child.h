// Running somebody else's program, so that nothing of it is left afterwards.
#pragma once

#include <sys/types.h>

#include "common/util/util.h"

enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 }; // as in the shell

// Where and how a program runs. A zeroed Surroundings is our own folder and environment.
typedef struct {
    const char *folder;
    char **environment;
    // Runs in the new process, where it may call only what is safe in a signal handler. It may set
    // `descriptor` to one that child_hear is to give us. Sets errno if it fails.
    bool (*confine)(const void *context, int *descriptor);
    const void *context;
} Surroundings;

typedef struct {
    const char *command;  // for the shell
    const char *argument; // the command's $1, or NULL
    bool is_executable;   // the command only runs `argument`, so the shell can be left out
    Surroundings surroundings;
    bool captures_errors; // otherwise its standard error is ours
    int grace_ms;         // how long it may take to end after child_dismiss
} ChildRequest;

// A zeroed Child is not running. None of its descriptors blocks.
typedef struct {
    pid_t keeper;
    int input; // our end of its standard input
    int output;
    int errors;  // -1 unless they are captured
    int control; // when this is readable, call child_hear
} Child;

// Sets errno if it fails.
bool child_start(Child *child, const ChildRequest *request);

typedef enum {
    CHILD_ENDED,       // the program and all that it started
    CHILD_NOT_STARTED, // for a cause that is not the program's: `value` is an errno
    CHILD_SENT,        // `value` is the descriptor from `confine`
} ChildNews;

ChildNews child_hear(const Child *child, int *value);

void child_signal(const Child *child, char number); // to the program's process group

// Closes the program's input. Unless it ends by itself within `grace_ms`, it is then killed.
// With `is_at_once`, it is killed without that wait.
void child_dismiss(Child *child, bool is_at_once);
// Waits for it to end, closes the descriptors, and returns its exit status.
int child_reap(Child *child);

// Changes our environment so that programs print each line at once, as they would in a terminal.
void children_write_lines_at_once(void);
