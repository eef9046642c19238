// What a program's processes hold, as /proc tells it. The kernel's own limits would not do: that on
// processes ignores root, and Java and Node.js reserve far more memory than they use.
#include <dirent.h>
#include <fcntl.h>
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

// A thread is asked, since the process's own entries are empty once its first thread has ended.
// Pages that forked processes share count in each one's total. Their exact shares are slow to read.
static void add_holdings(Usage *usage, long thread, bool is_exact) {
    char text[TEXT_BYTES];
    DIR *descriptors = open_listing(thread, "fd");
    snprintf(text, sizeof text, "/proc/%ld/%s", thread, is_exact ? "smaps_rollup" : "status");
    read_text(AT_FDCWD, text, text);
    const char *kib = strstr(text, is_exact ? "\nPss:" : "\nVmRSS:");
    if (kib) usage->memory_bytes += strtoll(strchr(kib, ':') + 1, NULL, 10) * 1024;
    for (const struct dirent *entry = NULL; descriptors && (entry = readdir(descriptors));) {
        struct stat file;
        if (fstatat(dirfd(descriptors), entry->d_name, &file, 0) == 0 && S_ISREG(file.st_mode) &&
            file.st_nlink == 0)
            usage->unnamed_file_bytes += (int64_t)file.st_blocks * BLOCK_BYTES;
    }
    if (descriptors) closedir(descriptors);
}

// Each thread lists its own children. They wait in a queue, so a long chain takes no descriptors.
static Usage count_below(pid_t ancestor, bool is_exact) {
    Usage usage = {0};
    long queue[MAX_PROCESSES + 2] = {ancestor};
    for (int next = 0; next <= usage.processes && usage.processes <= MAX_PROCESSES; next++) {
        long last_thread = queue[next];
        DIR *threads = open_listing(queue[next], "task");
        for (const struct dirent *thread = NULL;
             threads && usage.threads <= MAX_THREADS && (thread = readdir(threads));) {
            char text[TEXT_BYTES];
            if (thread->d_name[0] == '.') continue;
            if (next > 0) usage.threads++;
            last_thread = strtol(thread->d_name, NULL, 10);
            snprintf(text, sizeof text, "%s/children", thread->d_name);
            read_text(dirfd(threads), text, text);
            char *cursor = text;
            for (long child = 0;
                 usage.processes <= MAX_PROCESSES && (child = strtol(cursor, &cursor, 10)) > 0;)
                queue[++usage.processes] = child;
        }
        if (threads) closedir(threads);
        if (next > 0) add_holdings(&usage, last_thread, is_exact);
    }
    return usage;
}

Usage usage_below(pid_t ancestor) {
    Usage usage = count_below(ancestor, false);
    if (usage.processes == 1 || usage.memory_bytes <= (int64_t)MAX_MEMORY_MIB << 20) return usage;
    const int64_t exact_bytes = count_below(ancestor, true).memory_bytes;
    if (exact_bytes > 0) usage.memory_bytes = exact_bytes;
    return usage;
}
