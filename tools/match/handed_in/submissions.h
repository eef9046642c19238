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
    // These two are no submissions, even if they lie among them. Either may be NULL.
    const char *out;
    const char *db;
    Submission *found; // zeroed, with room for `most`
    size_t most;
    size_t count;
    size_t title_length; // of the assignment, in Blackboard's names
    Problem *problem;
} Intake;

// Fills in `found`, and names on standard error what belongs to no submission. It fails only for a
// cause that is no single student's.
bool submissions_read(Intake *intake, const char *source);
