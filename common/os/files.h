// Files as a whole: telling whether one has changed, and putting one in place safely.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/util/problem.h"

typedef struct {
    bool exists;
    uint64_t device;
    uint64_t inode;
    int64_t size;
    int64_t modified_ns;
} FileStamp;

FileStamp file_stamp(const char *path);

static inline bool file_is_same(FileStamp a, FileStamp b) {
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

static inline bool file_is_unchanged(FileStamp a, FileStamp b) {
    return file_is_same(a, b) && a.size == b.size && a.modified_ns == b.modified_ns;
}

// Renames a finished file that nothing has open, so that even a power cut leaves either the old
// one or the whole of the new. Sets errno if it fails.
bool file_replace(const char *from, const char *to);

// Syncs the folder of a new file. Until then, a power cut can lose the file even if it was synced.
void file_sync_name(const char *path);

// Takes away other users' rights to an ordinary file, and leaves a terminal or a pipe alone. Sets
// errno if it fails.
bool file_make_private(int fd);

// If Ctrl-C, SIGTERM or a hang-up ends the process, that file is deleted first. NULL cancels it.
void file_delete_on_signal(const char *path);

// Fails if the path is too long for a Unix socket.
bool unix_address_of(const char *path, struct sockaddr_un *address, Problem *problem);
