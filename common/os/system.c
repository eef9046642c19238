#include "common/os/system.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <pwd.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>

#include "common/os/files.h"

int64_t monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t monotonic_ms(void) {
    return monotonic_ns() / 1000000;
}

void random_bytes(void *bytes, size_t size) {
    if (getentropy(bytes, size) == 0) return;
    perror("cannot read the system's random source");
    abort();
}

uint64_t random_number(void) {
    uint64_t number = 0;
    random_bytes(&number, sizeof number);
    return number;
}

void random_bytes_callback(void *context UNUSED, void *bytes, size_t size) {
    random_bytes(bytes, size);
}

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home && *home) return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : NULL;
}

static bool make_parent_folders(char *path, Problem *problem) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0700) == 0)
            file_sync_name(path);
        else if (errno != EEXIST)
            return FAIL(problem, "cannot create the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

bool state_path(const char *name, char path[PATH_MAX], Problem *problem) {
    const char *base = getenv("XDG_STATE_HOME");
    const bool is_set = base && base[0] == '/'; // the XDG specification ignores relative paths
    if (!is_set) base = home_folder();
    if (!base) return FAIL(problem, "there is no home folder; set XDG_STATE_HOME");
    if (snprintf(path, PATH_MAX, "%s%s/ttt/%s", base, is_set ? "" : "/.local/state", name) >=
        PATH_MAX)
        return FAIL(problem, "the state folder's path is too long");
    return make_parent_folders(path, problem);
}

bool default_db_path(int port, char path[PATH_MAX], Problem *problem) {
    char name[32];
    snprintf(name, sizeof name, "server-%d.db", port);
    return state_path(name, path, problem);
}

void open_standard_descriptors(void) {
    int fd = 0;
    while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= STDERR_FILENO) {
    }
    if (fd >= 0) close(fd);
}

size_t physical_memory_bytes(void) {
    const long pages = sysconf(_SC_PHYS_PAGES);
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    return pages > 0 && (size_t)pages < SIZE_MAX / page_size ? (size_t)pages * page_size : SIZE_MAX;
}

bool hang_up_is_ignored(void) {
    struct sigaction action;
    return sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

int processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

int raise_descriptor_limit(void) {
    enum { ENOUGH = 1 << 20 }; // Linux's own default ceiling
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    const struct rlimit raised = {limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH,
                                  limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
    return limit.rlim_cur < ENOUGH ? (int)limit.rlim_cur : ENOUGH;
}

const char *outward_address(char *text, size_t size) {
    if (gethostname(text, size) != 0) snprintf(text, size, "HOST");
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) return text;
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        const bool is_outward = (at->ifa_flags & IFF_RUNNING) && !(at->ifa_flags & IFF_LOOPBACK);
        if (!is_outward || !at->ifa_addr || at->ifa_addr->sa_family != AF_INET) continue;
        inet_ntop(AF_INET, &((const struct sockaddr_in *)(void *)at->ifa_addr)->sin_addr, text,
                  (socklen_t)size);
        break;
    }
    freeifaddrs(interfaces);
    return text;
}
