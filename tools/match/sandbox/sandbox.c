#include "tools/match/sandbox/sandbox.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1024, NICENESS = 5 };

// A version manager's tools must come before the system's own, wherever those were found.
static void add_search_path(Buffer *out, const char *executables) {
    buffer_add_text(out, "PATH=");
    for (const char *line = executables; *line; line += strcspn(line, "\n") + 1) {
        int length = (int)strcspn(line, "\n");
        while (length > 0 && line[length] != '/')
            length--;
        if (strncmp(line, "/usr/bin/", 9) != 0 && strncmp(line, "/bin/", 5) != 0)
            buffer_printf(out, "%.*s:", length, line);
    }
    buffer_printf(out, "/usr/local/bin:/usr/bin:/bin%c", 0);
}

// The teacher's own environment may hold secrets, so only these are passed on.
static void make_environment(Sandbox *sandbox, const char *executables) {
    static const char *const passed_on[] = {"TTT_PYTHON", "PYTHONUNBUFFERED", "LD_PRELOAD",
                                            "_STDBUF_O", "ASAN_OPTIONS"};
    Buffer *text = &sandbox->variables;
    add_search_path(text, executables);
    buffer_printf(text, "HOME=%s%cTMPDIR=%s%cLANG=C.UTF-8%c", sandbox->folder.text, 0,
                  sandbox->folder.text, 0, 0);
    // Otherwise .NET maps a huge file as it starts, which the limit on a file's size refuses.
    buffer_printf(text, "DOTNET_EnableWriteXorExecute=0%cDOTNET_EnableDiagnostics=0%c", 0, 0);
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        if (getenv(passed_on[i]))
            buffer_printf(text, "%s=%s%c", passed_on[i], getenv(passed_on[i]), 0);
    char **variable = sandbox->environment;
    for (size_t at = 0; at < text->length; at += strlen(text->data + at) + 1)
        *variable++ = text->data + at;
}

bool sandbox_init(Sandbox *sandbox, struct event_base *base, const char *work,
                  const Confinement *confinement, Share share, const char *executables) {
    *sandbox = (Sandbox){.folder = path_join(work, "XXXXXX"),
                         .confinement = confinement,
                         .share = share,
                         .base = base};
    if (!mkdtemp(sandbox->folder.text)) return false;
    if (!confinement) return true;
    make_environment(sandbox, executables);
    sandbox->rules = confinement_make_rules(confinement, sandbox->folder.text);
    return sandbox->rules >= 0 && !sandbox->variables.failed;
}

static void stop_listening(Sandbox *sandbox) {
    if (!sandbox->waiting_calls) return;
    const int listener = event_get_fd(sandbox->waiting_calls);
    event_free(sandbox->waiting_calls);
    close(listener);
    sandbox->waiting_calls = NULL;
}

// A resource is an int on some systems and an unsigned enum on others. A byte converts to either.
static void lower_limit(uint8_t resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_max > most)
        setrlimit(resource, &(struct rlimit){most, most});
}

// The program runs at a lower priority, so that however many processes it starts, we can stop it.
static bool confine(const void *context, int *listener) {
    const Sandbox *sandbox = context;
    lower_limit(RLIMIT_FSIZE, (rlim_t)MAX_FILE_MIB << 20);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_NOFILE, MOST_DESCRIPTORS);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    return confinement_enter(sandbox->confinement, sandbox->rules, sandbox->share, listener);
}

Surroundings sandbox_surroundings(Sandbox *sandbox, const char *folder) {
    if (!sandbox->confinement) return (Surroundings){.folder = folder};
    return (Surroundings){folder, sandbox->environment, confine, sandbox};
}

// The program is running, and could put a link in a file's place. So the mode is set by descriptor.
static TreeStep make_executable(void *unused UNUSED, const TreeEntry *entry) {
    const mode_t mode = entry->status.st_mode;
    const int fd =
        S_ISREG(mode) && (mode & S_IRWXU) != S_IRWXU
            ? openat(entry->folder, entry->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
            : -1;
    if (fd >= 0) {
        fchmod(fd, S_IRWXU);
        close(fd);
    }
    return TREE_GO_ON;
}

// No filter can tell which file a chmod names, so the real call is never made. But a program that
// calls it nearly always wants to run what it has just built, so every file in its folder becomes
// executable.
static void act_on_chmod(void *sandbox) {
    tree_walk(((const Sandbox *)sandbox)->folder.text, make_executable, NULL);
}

static void on_waiting_call(evutil_socket_t listener, short what UNUSED, void *sandbox) {
    if (!confinement_answer(listener, act_on_chmod, sandbox)) stop_listening(sandbox);
}

void sandbox_listen(Sandbox *sandbox, int listener) {
    stop_listening(sandbox);
    sandbox->waiting_calls =
        event_new(sandbox->base, listener, EV_READ | EV_PERSIST, on_waiting_call, sandbox);
    if (!sandbox->waiting_calls || event_add(sandbox->waiting_calls, NULL) != 0)
        abort(); // out of memory
}

static TreeStep add_size(void *bytes, const TreeEntry *entry) {
    *(int64_t *)bytes += entry->status.st_size;
    return TREE_GO_ON;
}

bool sandbox_check_limits(const Sandbox *sandbox, pid_t keeper, Problem *problem) {
    if (!sandbox->confinement) return true;
    const Usage usage = usage_below(keeper);
    int64_t bytes = usage.unnamed_file_bytes;
    if (usage.processes > MAX_PROCESSES || usage.threads > MAX_THREADS)
        return FAIL(problem, "had more than %d processes or %d threads", MAX_PROCESSES,
                    MAX_THREADS);
    if (usage.memory_bytes > (int64_t)MAX_MEMORY_MIB << 20)
        return FAIL(problem, "used more than %d MiB of memory", MAX_MEMORY_MIB);
    const bool is_walked = tree_walk(sandbox->folder.text, add_size, &bytes);
    if (!is_walked && errno == EACCES)
        return FAIL(problem, "made a folder that cannot be read, and so cannot be measured");
    return ((is_walked || errno != EFBIG) && bytes <= (int64_t)MAX_TREE_MIB << 20) ||
           FAIL(problem, "filled its folder with %s", tree_limits().text);
}

bool sandbox_clear(Sandbox *sandbox) {
    stop_listening(sandbox);
    return tree_empty(sandbox->folder.text);
}
