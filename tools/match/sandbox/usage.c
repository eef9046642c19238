// What a program's processes hold, as /proc tells it. The kernel's own limits would not do: that on
// processes ignores root, and Java and Node.js reserve far more memory than they use.
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/match/sandbox/confinement.h"

enum { TEXT_BYTES = 2048, BLOCK_BYTES = 512 };

// The text is empty if the process has ended meanwhile.
static void read_text(int folder, const char *name, char text[TEXT_BYTES]) {
    const int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
    const ssize_t size = fd < 0 ? 0 : read(fd, text, TEXT_BYTES - 1);
    if (fd >= 0) close(fd);
    text[size > 0 ? size : 0] = '\0';
}

static DIR *open_listing(long process, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", process, name);
    return opendir(path);
}

static void add_holdings(Usage *usage, long process) {
    char text[TEXT_BYTES];
    char *resident = NULL;
    DIR *descriptors = open_listing(process, "fd");
    snprintf(text, sizeof text, "/proc/%ld/statm", process);
    read_text(AT_FDCWD, text, text);
    if (strtoll(text, &resident, 10) > 0)
        usage->memory_bytes += strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE);
    for (const struct dirent *entry = NULL; descriptors && (entry = readdir(descriptors));) {
        struct stat file;
        if (fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 && S_ISREG(file.st_mode) &&
            file.st_nlink == 0)
            usage->unnamed_file_bytes += (int64_t)file.st_blocks * BLOCK_BYTES;
    }
    if (descriptors) closedir(descriptors);
}

// Each thread lists its own children. They wait in a queue, so that a long chain takes no
// descriptors.
Usage usage_below(pid_t ancestor) {
    Usage usage = {0};
    long queue[MAX_PROCESSES + 2] = {ancestor};
    for (int next = 0; next <= usage.processes && usage.processes <= MAX_PROCESSES; next++) {
        if (next > 0) add_holdings(&usage, queue[next]);
        DIR *threads = open_listing(queue[next], "task");
        for (const struct dirent *thread = NULL;
             threads && usage.threads <= MAX_THREADS && (thread = readdir(threads));) {
            char text[TEXT_BYTES];
            if (thread->d_name[0] == '.') continue;
            if (next > 0) usage.threads++;
            snprintf(text, sizeof text, "%s/children", thread->d_name);
            read_text(dirfd(threads), text, text);
            char *cursor = text;
            for (long child = 0;
                 usage.processes <= MAX_PROCESSES && (child = strtol(cursor, &cursor, 10)) > 0;)
                queue[++usage.processes] = child;
        }
        if (threads) closedir(threads);
    }
    return usage;
}
