// Whose a file is, going by the name that a course platform has given it.
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char student[NAME_MAX + 1];
    char id[NAME_MAX + 1];
    char attempt[NAME_MAX + 1]; // sorts by time; empty if the platform hands out only the latest
    char file[NAME_MAX + 1]; // the name that the student gave it; empty for a folder of their files
} Label;

// Returns false if the name is in no platform's form.
bool platform_read_label(const char *name, Label *label);
