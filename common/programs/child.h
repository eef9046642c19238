// Running somebody else's program, so that nothing of it is left afterwards.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { EXIT_NOT_EXECUTABLE = 126, EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128 }; // as in the shell

typedef struct {
    const char *command;     // for the shell
    const char *argument;    // the command's $1, or NULL
    const char *folder;      // NULL for our own
    bool captures_errors;    // otherwise its standard error is ours
    int64_t most_file_bytes; // for each file that it writes; 0 for no limit
    int grace_ms;            // how long it may take to end after child_dismiss
} ChildRequest;

// A zeroed Child is not running. None of its descriptors blocks.
typedef struct {
    pid_t keeper;
    int input; // our end of its standard input
    int output;
    int errors;  // -1 unless they are captured
    int control; // becomes readable once the program and all that it started have ended
} Child;

// Sets errno if it fails.
bool child_start(Child *child, const ChildRequest *request);
// Closes the program's input. Unless it ends by itself within `grace_ms`, it is then killed.
// With `is_at_once`, it is killed without that wait.
void child_dismiss(Child *child, bool is_at_once);
// Waits for it to end, closes the descriptors, and returns its exit status.
int child_reap(Child *child);
