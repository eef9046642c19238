#include "common/os/files.h"

#include <libgen.h>
#include <signal.h>
#include <sys/socket.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

FileStamp file_stamp(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return (FileStamp){0};
    return (FileStamp){true, (uint64_t)file.st_dev, (uint64_t)file.st_ino, file.st_size,
                       (int64_t)file.st_mtim.tv_sec * 1000000000 + file.st_mtim.tv_nsec};
}

static bool sync_path(const char *path) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return false;
    const bool is_synced = fsync(fd) == 0;
    close(fd);
    return is_synced;
}

void file_sync_name(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    sync_path(dirname(folder)); // not every file system can sync a folder, so ignore failure
}

bool file_replace(const char *from, const char *to) {
    if (!sync_path(from) || rename(from, to) != 0) return false;
    file_sync_name(to);
    return true;
}

bool file_make_private(int fd) {
    struct stat file;
    return fstat(fd, &file) == 0 &&
           (!S_ISREG(file.st_mode) || !(file.st_mode & (S_IRWXG | S_IRWXO)) ||
            fchmod(fd, file.st_mode & S_IRWXU) == 0);
}

static _Atomic(const char *) unfinished_path;

static void delete_unfinished(int signal_number) {
    const char *path = unfinished_path;
    if (path) unlink(path);
    raise(signal_number);
}

// A signal that is being ignored, as SIGHUP is under nohup, stays ignored.
void file_delete_on_signal(const char *path) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = delete_unfinished,
                                     .sa_flags = (int)SA_RESETHAND};
    unfinished_path = path;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

bool unix_address_of(const char *path, struct sockaddr_un *address, Problem *problem) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    const size_t room = sizeof address->sun_path;
    if ((size_t)snprintf(address->sun_path, room, "%s", path) < room) return true;
    return FAIL(problem, "its path is longer than the %zu bytes that a socket's may have",
                room - 1);
}
