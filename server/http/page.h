// The files of client/web/, which the build compiles in.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const char *type;
    const char *etag; // a hash of the bytes, in quotes
    const unsigned char *bytes;
    size_t size;
} PageFile;

extern const PageFile page_files[];
extern const size_t page_file_count;
