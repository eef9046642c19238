// The problem. A program may hang, ignore signals, or start other programs and leave them behind.
// And we ourselves may be killed at any moment.
//
// The guarantee. Shortly after the program ends, is dismissed or loses us, all of its processes are
// gone. On Linux that includes those that have left its process group.
//
// The way. Between us and the program stands a small process, the keeper. It waits until the
// program ends or its socket to us closes, kills whatever is left, and exits with the program's
// status. We may have threads, so after a fork only async-signal-safe functions are called.
#include "common/programs/child.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "common/os/system.h"

typedef enum { INPUT, OUTPUT, ERRORS, CONTROL, CHANNELS } Channel; // as the child numbers them

// No descriptor that a child must not hold is higher.
static int highest_fd = 255;

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} DescriptorMessage;

// An exit status could be taken for the program's own, so the cause goes through the socket.
static _Noreturn void fail_to_start(void) {
    send(CONTROL, &errno, sizeof errno, MSG_NOSIGNAL);
    _exit(EXIT_NOT_EXECUTABLE);
}

static bool send_descriptor(int fd) {
    int no_error = 0;
    DescriptorMessage room = {.header = {.cmsg_len = CMSG_LEN(sizeof fd),
                                         .cmsg_level = SOL_SOCKET,
                                         .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&room.header), &fd, sizeof fd);
    const struct msghdr message = {.msg_iov = &(struct iovec){&no_error, sizeof no_error},
                                   .msg_iovlen = 1,
                                   .msg_control = &room,
                                   .msg_controllen = sizeof room};
    return sendmsg(CONTROL, &message, MSG_NOSIGNAL) > 0;
}

ChildNews child_hear(const Child *child, int *value) {
    DescriptorMessage room;
    struct msghdr message = {.msg_iov = &(struct iovec){value, sizeof *value},
                             .msg_iovlen = 1,
                             .msg_control = &room,
                             .msg_controllen = sizeof room};
    if (recvmsg(child->control, &message, 0) <= 0) return CHILD_ENDED;
    if (*value == 0 && !CMSG_FIRSTHDR(&message)) *value = EMFILE;
    if (*value != 0) return CHILD_NOT_STARTED;
    memcpy(value, CMSG_DATA(&room.header), sizeof *value);
    return CHILD_SENT;
}

static void close_from(int lowest) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, lowest, ~0U, 0) == 0) return;
#endif
    for (int fd = lowest; fd <= highest_fd; fd++)
        close(fd);
}

extern char **environ;

static _Noreturn void run_program(const ChildRequest *request) {
    const Surroundings *where = &request->surroundings;
    sigset_t none;
    int descriptor = -1;
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    sigemptyset(&none);
    if ((where->folder && chdir(where->folder) != 0) ||
        (where->confine && !where->confine(where->context, &descriptor)) ||
        (descriptor >= 0 && !send_descriptor(descriptor)))
        fail_to_start();
    close_from(CHANNELS);
    fcntl(CONTROL, F_SETFD, FD_CLOEXEC);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (where->environment) environ = where->environment;
    // If that fails, the shell runs a script that has no #! line, or says what is wrong.
    if (request->is_executable) execl(request->argument, request->argument, (char *)NULL);
    execl("/bin/sh", "sh", "-c", request->command, "sh", request->argument, (char *)NULL);
    fail_to_start();
}

static void on_child_signal(int number) {
    (void)number; // it only has to interrupt pselect
}

// This leaves the program unreaped, so that no other process can get its id.
static bool has_ended(pid_t program) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)program, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

static void await_end(pid_t program, int grace_ms) {
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    int64_t deadline_ms = NEVER;
    while (!has_ended(program) && monotonic_ms() < deadline_ms) {
        const bool is_dismissed = deadline_ms != NEVER;
        const int64_t left_ms = is_dismissed ? larger(deadline_ms - monotonic_ms(), 0) : 0;
        const struct timespec left = {(time_t)(left_ms / 1000), (long)(left_ms % 1000 * 1000000)};
        fd_set watched;
        FD_ZERO(&watched);
        if (!is_dismissed) FD_SET(CONTROL, &watched);
        char number = SIGCONT; // a program that was paused must be able to end
        if (pselect(CONTROL + 1, &watched, NULL, NULL, is_dismissed ? &left : NULL,
                    &all_but_child) <= 0)
            continue;
        if (read(CONTROL, &number, 1) != 1) deadline_ms = monotonic_ms() + grace_ms;
        if (number == SIGKILL) return;
        kill(-program, number);
    }
}

// On Linux, the program's orphans have become our children. Elsewhere there is no such file.
static void kill_orphans(void) {
    for (;;) {
        char text[32];
        const int fd = open("/proc/thread-self/children", O_RDONLY);
        const ssize_t size = fd < 0 ? 0 : read(fd, text, sizeof text);
        close(fd);
        pid_t orphan = 0;
        for (ssize_t i = 0; i < size && text[i] != ' '; i++)
            orphan = orphan * 10 + (text[i] - '0');
        if (orphan <= 0 || kill(orphan, SIGKILL) != 0) return;
        waitpid(orphan, NULL, 0);
    }
}

// All signals are blocked here, so Ctrl-C and the like leave the keeper to do its job.
static _Noreturn void run_keeper(const ChildRequest *request, int ends[CHANNELS][2]) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_signal}, NULL);
    for (int fd = 0; fd < CHANNELS; fd++)
        if (ends[fd][1] >= 0) dup2(ends[fd][1], fd);
#ifdef __linux__
    // This spares a copy of our memory. The child only makes system calls, and sets `environ`.
    const pid_t program = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
#else
    const pid_t program = fork();
#endif
    if (program == 0) run_program(request); // NOLINT(clang-analyzer-unix.Vfork)
    if (program < 0) fail_to_start();
    close_from(CHANNELS);
    setpgid(program, program);
    close(INPUT);
    await_end(program, request->grace_ms);
    int status = 0;
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    kill_orphans();
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status));
}

// The first end is ours.
static bool open_channel(Channel channel, int ends[2]) {
    int made[2];
    if ((channel == CONTROL ? socketpair(AF_UNIX, SOCK_STREAM, 0, made) : pipe(made)) != 0)
        return false;
    ends[0] = made[channel == INPUT ? 1 : 0];
    ends[1] = made[channel == INPUT ? 0 : 1];
    highest_fd = (int)larger(highest_fd, larger(made[0], made[1]));
    return fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

bool child_start(Child *child, const ChildRequest *request) {
    int ends[CHANNELS][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
    bool is_open = true;
    for (Channel channel = 0; is_open && channel < CHANNELS; channel++)
        is_open = (channel == ERRORS && !request->captures_errors) ||
                  open_channel(channel, ends[channel]);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t keeper = is_open ? fork() : -1;
    if (keeper == 0) run_keeper(request, ends);
    const int cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    for (Channel channel = 0; channel < CHANNELS; channel++) {
        if (ends[channel][1] >= 0) close(ends[channel][1]);
        if (ends[channel][0] >= 0 && keeper < 0) close(ends[channel][0]);
    }
    if (keeper > 0)
        *child =
            (Child){keeper, ends[INPUT][0], ends[OUTPUT][0], ends[ERRORS][0], ends[CONTROL][0]};
    errno = cause;
    return keeper > 0;
}

void child_signal(const Child *child, char number) {
    send(child->control, &number, 1, MSG_NOSIGNAL);
}

void child_dismiss(Child *child, bool is_at_once) {
    if (child->input < 0) return;
    if (is_at_once) child_signal(child, SIGKILL);
    shutdown(child->control, SHUT_WR);
    close(child->input);
    child->input = -1;
}

int child_reap(Child *child) {
    int status = 0;
    child_dismiss(child, false);
    while (waitpid(child->keeper, &status, 0) < 0 && errno == EINTR) {
    }
    close(child->output);
    close(child->control);
    if (child->errors >= 0) close(child->errors);
    *child = (Child){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
}

// C's library holds output back when it goes to a pipe. stdbuf knows which variables undo that on
// this system. A terminal would do it too, but Node.js then echoes and colours.
void children_write_lines_at_once(void) {
    char line[4096];
    FILE *variables =
        popen("stdbuf -oL env 2>/dev/null", "r"); // NOLINT(cert-env33-c): a fixed command
    while (variables && fgets(line, sizeof line, variables)) {
        char *value = strchr(line, '=');
        if (!value ||
            (strncmp(line, "LD_PRELOAD=", 11) != 0 && strncmp(line, "_STDBUF_O=", 10) != 0))
            continue;
        *value++ = '\0';
        value[strcspn(value, "\n")] = '\0';
        setenv(line, value, 1);
    }
    if (variables) pclose(variables);
    setenv("PYTHONUNBUFFERED", "1", 1);
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 0); // it objects to any preloaded library
}
