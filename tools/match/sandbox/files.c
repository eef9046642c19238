// Which files a confined program may open. Landlock can only allow, a whole folder at a time. So a
// folder with anything private in it is allowed entry by entry instead.
#include <dirent.h>
#include <glob.h>
#include <linux/landlock.h>

#include "tools/match/handed_in/tree.h"
#include "tools/match/sandbox/linux.h"

// What an installation has under its prefix. The prefix itself may be a home, or a course's folder.
static const char *const installed[] = {"bin",  "sbin",    "lib*",       "include",
                                        "conf", "release", "pyvenv.cfg", "*-linux-gnu"};
static const char *const system_prefixes[] = {"", "/usr", "/usr/local"};
static const char *const system_paths[] = {
    "/usr/share",     "/usr/local/share", "/nix/store",  "/proc",       "/sys/devices/system/cpu",
    "/sys/fs/cgroup", "/dev/zero",        "/dev/random", "/dev/urandom"};

typedef enum { IS_PUBLIC, HOLDS_PRIVATE, IS_PRIVATE } Privacy;

static Privacy privacy_of(const char *path, const char *private_paths) {
    const size_t length = strlen(path);
    Privacy privacy = IS_PUBLIC;
    for (const char *line = private_paths; *line; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, path, length) != 0) continue;
        if (line[length] == '\n') return IS_PRIVATE;
        if (line[length] == '/') privacy = HOLDS_PRIVATE;
    }
    return privacy;
}

// Root owns the secrets in /etc, so there `checks_modes` leaves out what others may not read.
// Returns whether all of the path was added.
static bool add_readable(Buffer *readable, const char *path, const char *private_paths,
                         bool checks_modes) {
    struct stat status;
    const Privacy privacy = privacy_of(path, private_paths);
    if (lstat(path, &status) != 0 || S_ISLNK(status.st_mode))
        return true; // a link's target decides
    if (privacy == IS_PRIVATE || (checks_modes && !(status.st_mode & S_IROTH))) return false;
    const size_t length_before = readable->length;
    const bool looks_inside = S_ISDIR(status.st_mode) && (checks_modes || privacy == HOLDS_PRIVATE);
    DIR *folder = looks_inside ? opendir(path) : NULL;
    bool is_whole = !looks_inside || (folder && privacy == IS_PUBLIC);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            is_whole &= add_readable(readable, path_join(path, entry->d_name).text, private_paths,
                                     checks_modes);
    if (folder) closedir(folder);
    if (!is_whole) return false;
    readable->length = length_before;
    buffer_add(readable, path, strlen(path) + 1);
    return true;
}

static void add_installation(Buffer *readable, const char *prefix, const char *private_paths) {
    for (size_t i = 0; i < COUNT_OF(installed); i++) {
        char pattern[PATH_MAX + 32];
        glob_t found;
        snprintf(pattern, sizeof pattern, "%s/%s", prefix, installed[i]);
        for (size_t each = 0, count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
             each < count; each++)
            add_readable(readable, found.gl_pathv[each], private_paths, false);
        globfree(&found);
    }
}

// The prefix of /opt/x/bin/tool is /opt/x.
static void add_installation_of(Buffer *readable, Path executable, const char *private_paths) {
    for (int level = 0; level < 2 && strrchr(executable.text, '/'); level++)
        *strrchr(executable.text, '/') = '\0';
    Path prefix;
    if (realpath(executable.text, prefix.text))
        add_installation(readable, prefix.text, private_paths);
}

void files_list_readable(Buffer *readable, const char *executables, const char *private_paths) {
    for (size_t i = 0; i < COUNT_OF(system_prefixes); i++)
        add_installation(readable, system_prefixes[i], private_paths);
    for (size_t i = 0; i < COUNT_OF(system_paths); i++)
        add_readable(readable, system_paths[i], private_paths, false);
    add_readable(readable, "/etc", private_paths, true);
    for (const char *line = executables; *line; line += strcspn(line, "\n") + 1) {
        Path executable;
        Path real;
        snprintf(executable.text, sizeof executable, "%.*s", (int)strcspn(line, "\n"), line);
        add_installation_of(readable, executable, private_paths);
        if (realpath(executable.text, real.text))
            add_installation_of(readable, real, private_paths);
    }
}

// Debian 12's headers end at Landlock's version 2, so the later rights are spelt out here.
enum {
    READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
    TRUNCATE = 1 << 14,
    SCOPE_SOCKETS_AND_SIGNALS = 3,
};

typedef struct {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} Handled;

static bool allow(int rules, const char *path, uint64_t on_file, uint64_t on_folder) {
    struct stat status;
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno != EMFILE && errno != ENFILE; // then the program could not open it either
    const struct landlock_path_beneath_attr rule = {
        fstat(fd, &status) == 0 && S_ISDIR(status.st_mode) ? on_folder : on_file, fd};
    const bool is_added =
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(fd);
    return is_added;
}

int confinement_make_rules(const Confinement *confinement, const char *folder) {
    const long version = confinement->landlock_version;
    const uint64_t all = ((uint64_t)(version >= 3   ? TRUNCATE
                                     : version == 2 ? LANDLOCK_ACCESS_FS_REFER
                                                    : LANDLOCK_ACCESS_FS_MAKE_SYM)
                          << 1) -
                         1;
    const Handled handled = {all, 0,
                             version >= LANDLOCK_WITH_SIGNALS ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    const Buffer *paths = &confinement->readable;
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool is_made = rules >= 0 && allow(rules, folder, 0, all) &&
                   allow(rules, "/dev/null", READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE, 0);
    for (size_t at = 0; is_made && at < paths->length; at += strlen(paths->data + at) + 1)
        is_made =
            allow(rules, paths->data + at, READ_FILE, READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
    if (!is_made && rules >= 0) close(rules);
    return is_made ? rules : -1;
}
