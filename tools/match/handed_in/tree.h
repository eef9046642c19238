// Folders that other people have filled. A symbolic link in one is never followed.
#pragma once

#include <sys/stat.h>

#include "common/util/problem.h"

enum { MAX_TREE_DEPTH = 16, MAX_TREE_ENTRIES = 10000, MAX_TREE_MIB = 256 };

typedef struct {
    char text[PATH_MAX];
} Path;

// A path that is too long comes out empty, so that whatever is done with it fails.
Path path_join(const char *folder, const char *name);
const char *path_name(const char *path);      // its last part
const char *path_extension(const char *path); // with the dot; empty if it has none

typedef struct {
    int folder; // a descriptor of the folder that it is in
    const char *name;
    const char *path; // from the top of the tree
    int depth;        // 0 at the top
    struct stat status;
} TreeEntry;

typedef enum { TREE_GO_ON, TREE_SKIP_FOLDER, TREE_STOP } TreeStep;

// Visits each entry, and a folder before what it holds. Returns false with errno set if a visit
// stops it or a folder cannot be read. That is EFBIG if the tree is past the limits above.
bool tree_walk(const char *top, TreeStep (*visit)(void *context, const TreeEntry *entry),
               void *context);

// Says which limits a tree has, as in "more than 256 MiB, ...".
Problem tree_limits(void);

// Copies a file or a folder. A folder is merged into one that is there, without what
// name_is_clutter names. Every copied file may be executed, and is dated COPY_TIME_S. Sets errno if
// it fails.
enum { COPY_TIME_S = 946684800 };
bool tree_copy(const char *from, const char *to);

// What version control, editors and operating systems leave beside a student's work.
bool name_is_clutter(const char *name);

// Deletes all that the folder holds, whatever its modes and its depth. Nothing may run in it.
bool tree_empty(const char *top);
bool tree_remove(const char *top);

// zip.c: unpacking a zip file from a stranger.
typedef struct {
    int mib;
    int entries;
} ZipLimits;

typedef enum { ZIP_UNPACKED, ZIP_REFUSED, ZIP_NOT_WRITTEN } ZipResult; // the last is our failure

// Makes the folder, and puts only ordinary files and folders in it. So nothing can be written
// outside it: a link is left out, and so is each ".." in a name.
ZipResult zip_unpack(const char *file, const char *folder, ZipLimits limits, Problem *problem);

bool path_is_zip(const char *path);
