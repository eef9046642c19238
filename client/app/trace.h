// The file for --trace: every line sent and received, with keys and tokens masked.
#pragma once

#include <stdio.h>

// Writes each of those lines after the prefix. It does nothing if `file` is NULL.
void trace_lines(FILE *file, const char *prefix, const char *lines);
