// The languages in which a submission may be written, and where this machine has their tools.
#pragma once

#include "common/util/buffer.h"
#include "common/util/problem.h"

typedef enum {
    LANGUAGE_PYTHON,
    LANGUAGE_JAVASCRIPT,
    LANGUAGE_C,
    LANGUAGE_CPP,
    LANGUAGE_JAVA,
    LANGUAGE_MAKE,
    LANGUAGE_COUNT
} LanguageId;

typedef struct {
    const char *name;
    const char *extensions[5];
    const char *main_pattern; // what a source that can be the program holds; NULL for a script
    const char *build;        // the sources are added to this; NULL for a script
    const char *run;          // the script, or Java's class, is added to this
    const char *locate; // prints the path of the tool's real executable, and of any that it needs
} Language;

extern const Language languages[LANGUAGE_COUNT];

// Returns NULL if the file is no source.
const Language *language_of(const char *path);

// Adds a line for each executable of the language. Returns false if this machine lacks it.
bool language_locate(const Language *language, Buffer *executables);
