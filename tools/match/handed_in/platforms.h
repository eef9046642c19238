// Whose a file is, going by the name that a course platform has given it.
#pragma once

#include <dirent.h>

#include "common/util/util.h"

typedef struct {
    char student[NAME_MAX + 1];
    char id[NAME_MAX + 1];
    char attempt[NAME_MAX + 1]; // sorts by time; empty if the platform hands out only the latest
    char file[NAME_MAX + 1]; // the name that the student gave it; empty for a folder of their files
} Label;

// Returns false if the name is in no platform's form.
bool platform_read_label(const char *name, Label *label);

// How much of the start of Blackboard's names is the assignment's title.
size_t platform_title_length(struct dirent *const *entries, int count);
