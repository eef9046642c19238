// A list of people, as a spreadsheet saves it.
#pragma once

#include "common/rules/limits.h"
#include "common/util/buffer.h"
#include "common/util/problem.h"

enum { MAX_ROSTER_ROWS = 10000, MAX_ROSTER_BYTES = 32 << 20 };

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    char id[MAX_NAME_BYTES + 1]; // empty if there is no such column
} Member;

// Adds a Member for each row. It fails, naming the line, if any row cannot be one. It sets `note`
// if it had to guess which column has the names.
bool roster_read(int fd, Buffer *members, Problem *note, Problem *problem);
