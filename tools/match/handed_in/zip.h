// Unpacking a zip file from a stranger.
#pragma once

#include "common/util/problem.h"

typedef struct {
    int mib;
    int entries;
} ZipLimits;

typedef enum {
    ZIP_UNPACKED,
    ZIP_REFUSED,
    ZIP_NOT_WRITTEN
} ZipResult; // the last is our own failure

// Makes the folder, and puts only ordinary files and folders in it. So nothing can be written
// outside it: a link is left out, and so is each ".." in a name.
ZipResult zip_unpack(const char *file, const char *folder, ZipLimits limits, Problem *problem);

bool path_is_zip(const char *path);
