// Finding the program in a submission's files, and how to build and run it.
#pragma once

#include "tools/match/handed_in/languages.h"
#include "tools/match/handed_in/tree.h"

// A zeroed Recipe is empty. Its commands are for the shell, in `folder`.
typedef struct {
    Path folder;  // within the submission; empty for its top
    Problem what; // such as "player.py, in Python"
    Buffer build; // empty if nothing is to be built
    Buffer run;   // empty until recipe_after_make, if a Makefile decides it
    bool needs[LANGUAGE_COUNT];
    bool may_need_any; // a `run` file or a Makefile can call whatever is installed
    bool is_named;     // as run, Makefile, player or main
} Recipe;

// The teacher's own files, which are copied beside each program and are never the program.
typedef struct {
    char *const *paths;
    size_t count;
} CourseFiles;

// Both change the files in `top` where they must, and fail with a clause such as "has no program".
bool recipe_find(const char *top, CourseFiles course, Recipe *recipe, Problem *problem);
// If the Makefile has built no program, this goes by the sources, which may give another `build`.
bool recipe_after_make(const char *top, CourseFiles course, Recipe *recipe, Problem *problem);
void recipe_free(Recipe *recipe);

// Whether it is a source, a script or an executable.
bool file_may_be_program(const char *path);
