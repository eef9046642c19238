#include "tools/match/handed_in/tree.h"

#include <dirent.h>
#include <fcntl.h>

#include "common/os/system.h"
#include "common/rules/words.h"

Path path_join(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && dot > path_name(path) ? dot : path + strlen(path);
}

bool name_is_clutter(const char *name) {
    static const char *const names[] = {".git", "__MACOSX", "__pycache__",   ".DS_Store", ".idea",
                                        ".vs",  ".venv",    "site-packages", "venv",      NULL};
    return word_find(names, name) != NO_WORD || strncmp(name, "._", 2) == 0;
}

static DIR *open_folder(int parent, const char *name, int flags) {
    const int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (fd >= 0 && !folder) close(fd);
    return folder;
}

static const char *next_name(DIR *folder) {
    const struct dirent *entry = NULL;
    while ((entry = readdir(folder)) &&
           (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
    }
    return entry ? entry->d_name : NULL;
}

static bool close_folder(DIR *folder, bool result) {
    const int cause = errno;
    closedir(folder);
    errno = cause;
    return result;
}

typedef struct {
    TreeStep (*visit)(void *context, const TreeEntry *entry);
    void *context;
    int64_t count;
    int64_t bytes;
} Walk;

// A program may be deleting files meanwhile, so one that has gone is no failure.
static bool walk_folder(Walk *walk, DIR *folder, const char *path, int depth) {
    if (!folder) return depth > 0 && errno == ENOENT;
    for (const char *name = NULL; (name = next_name(folder));) {
        const Path inner = path_join(path, name);
        TreeEntry entry = {
            .folder = dirfd(folder), .name = name, .path = inner.text, .depth = depth};
        if (fstatat(entry.folder, name, &entry.status, AT_SYMLINK_NOFOLLOW) != 0) {
            if (errno == ENOENT) continue;
            return close_folder(folder, false);
        }
        walk->bytes += entry.status.st_size;
        errno = EFBIG;
        if (++walk->count > MAX_TREE_ENTRIES || walk->bytes > (int64_t)MAX_TREE_MIB << 20 ||
            depth == MAX_TREE_DEPTH || strlen(inner.text) > PATH_MAX / 2)
            return close_folder(folder, false);
        const TreeStep step = walk->visit ? walk->visit(walk->context, &entry) : TREE_GO_ON;
        if (step == TREE_STOP || (step == TREE_GO_ON && S_ISDIR(entry.status.st_mode) &&
                                  !walk_folder(walk, open_folder(entry.folder, name, O_NOFOLLOW),
                                               inner.text, depth + 1)))
            return close_folder(folder, false);
    }
    return close_folder(folder, true);
}

bool tree_walk(const char *top, TreeStep (*visit)(void *context, const TreeEntry *entry),
               void *context) {
    return walk_folder(&(Walk){.visit = visit, .context = context}, open_folder(AT_FDCWD, top, 0),
                       "", 0);
}

Problem tree_limits(void) {
    Problem text;
    problem_describe(&text, "more than %d MiB, %d files or %d levels of folders", MAX_TREE_MIB,
                     MAX_TREE_ENTRIES, MAX_TREE_DEPTH);
    return text;
}

// Whatever is at `to` is deleted first, so that a link there is not written through.
static bool copy_file(int folder, const char *name, const char *to) {
    static const struct timespec dates[] = {{COPY_TIME_S, 0}, {COPY_TIME_S, 0}};
    char bytes[64 * 1024];
    const int from = openat(folder, name, O_RDONLY | O_CLOEXEC);
    unlink(to);
    const int copy = from < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    ssize_t size = -1;
    while (copy >= 0 && (size = read(from, bytes, sizeof bytes)) > 0) {
        errno = ENOSPC; // a short write sets none
        if (write(copy, bytes, (size_t)size) != size) break;
    }
    const bool is_copied = size == 0 && futimens(copy, dates) == 0;
    const int cause = errno;
    if (from >= 0) close(from);
    if (copy >= 0) close(copy);
    errno = cause;
    return is_copied;
}

static bool make_folder(const char *path) {
    struct stat there;
    if (lstat(path, &there) == 0 && S_ISDIR(there.st_mode)) return true;
    unlink(path);
    return mkdir(path, S_IRWXU) == 0;
}

static TreeStep copy_entry(void *top, const TreeEntry *entry) {
    const Path to = path_join(top, entry->path);
    Path target = {""};
    bool is_copied = true;
    if (name_is_clutter(entry->name)) return TREE_SKIP_FOLDER;
    if (S_ISDIR(entry->status.st_mode)) is_copied = make_folder(to.text);
    if (S_ISREG(entry->status.st_mode)) is_copied = copy_file(entry->folder, entry->name, to.text);
    if (S_ISLNK(entry->status.st_mode))
        is_copied = readlinkat(entry->folder, entry->name, target.text, PATH_MAX - 1) > 0 &&
                    (symlink(target.text, to.text) == 0 || errno == EEXIST);
    return is_copied ? TREE_GO_ON : TREE_STOP;
}

bool tree_copy(const char *from, const char *to) {
    struct stat status;
    Path top = path_join("", to);
    if (stat(from, &status) != 0) return false;
    if (S_ISDIR(status.st_mode)) return make_folder(to) && tree_walk(from, copy_entry, top.text);
    errno = EFBIG;
    return status.st_size <= (int64_t)MAX_TREE_MIB << 20 && copy_file(AT_FDCWD, from, to);
}

// A folder that lies too deep for our descriptors is moved to the top, for the next pass.
static bool empty_folder(DIR *folder, int top, int depth, int *moved_count) {
    if (!folder) return false;
    const int fd = dirfd(folder);
    for (const char *name = NULL; (name = next_name(folder));) {
        if (unlinkat(fd, name, 0) == 0) continue;
        char aside[32];
        snprintf(aside, sizeof aside, ".deep-%llx", (unsigned long long)random_number());
        if (fchmodat(fd, name, S_IRWXU, 0) != 0) return close_folder(folder, false);
        if (depth == MAX_TREE_DEPTH) ++*moved_count;
        const bool is_gone =
            depth == MAX_TREE_DEPTH
                ? renameat(fd, name, top, aside) == 0
                : empty_folder(open_folder(fd, name, O_NOFOLLOW), top, depth + 1, moved_count) &&
                      unlinkat(fd, name, AT_REMOVEDIR) == 0;
        if (!is_gone) return close_folder(folder, false);
    }
    return close_folder(folder, true);
}

bool tree_empty(const char *top) {
    for (int moved_count = 0, before = -1; moved_count > before;) {
        DIR *folder = open_folder(AT_FDCWD, top, O_NOFOLLOW);
        before = moved_count;
        if (!folder || !empty_folder(folder, dirfd(folder), 0, &moved_count)) return false;
    }
    return true;
}

bool tree_remove(const char *top) {
    return unlink(top) == 0 || (tree_empty(top) && rmdir(top) == 0);
}
