// The files of client/web/, which the build compiles in.
#pragma once

#include "common/util/util.h"

typedef struct {
    const char *name;
    const char *type;
    const char *etag;              // weak, because it stands for both forms
    const unsigned char *bytes[2]; // as it is, and gzipped
    size_t size[2];
} PageFile;

extern const PageFile page_files[];
extern const size_t page_file_count;
