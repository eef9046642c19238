// A class's work, as a folder or a zip file, turned into a private copy for each student.
#pragma once

#include "tools/match/handed_in/platforms.h"
#include "tools/match/handed_in/recipe.h"

enum { MAX_CLASS_MIB = 1024, MAX_CLASS_ENTRIES = 100000, MAX_ZIP_NESTING = 2 };

typedef struct {
    Label label; // its `file` is the entry that it came from, unless a platform has labelled it
    Path copy;   // a folder with its files
    Recipe recipe;
    Problem fault; // empty unless it cannot be run: a clause, such as "has no program"
} Submission;

typedef struct {
    const char *work; // a private folder, for the copies
    CourseFiles course;
    const char
        *out; // these two are no submissions, even if they lie among them. Either may be NULL
    const char *db;
    size_t most;
} Intake;

// Adds a pointer to each new Submission, and names on standard error what belongs to none. It fails
// only for a cause that is no single student's.
bool submissions_read(const Intake *intake, const char *source, Buffer *found, Problem *problem);
void submission_free(Submission *submission); // accepts NULL
