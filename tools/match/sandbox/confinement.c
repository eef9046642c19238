#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>

#include "tools/match/sandbox/linux.h"

const Confinement *confinement_new(const char *executables, const char *private_paths,
                                   Problem *problem) {
    static Confinement confinement;
    confinement.landlock_version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const char *lacking =
        confinement.landlock_version <= 0                 ? "Landlock, which Linux has from 5.13"
        : access("/proc/thread-self/children", R_OK) != 0 ? "/proc's lists of child processes"
        : !calls_make_filter(&confinement.filter, confinement.landlock_version) ? "seccomp"
                                                                                : NULL;
    problem_describe(problem, "that needs %s (%s)", lacking ? lacking : "memory", strerror(errno));
    if (!lacking) files_list_readable(&confinement.readable, executables, private_paths);
    return lacking || confinement.filter.failed || confinement.readable.failed ? NULL
                                                                               : &confinement;
}

// The processors that we may use are dealt in turn. With more shares than those, nothing is set.
static void keep_to_share(Share share) {
    enum { WORDS = 16, BITS = CHAR_BIT * sizeof(long) };
    unsigned long mask[WORDS] = {0};
    int dealt = 0;
    syscall(SYS_sched_getaffinity, 0, sizeof mask, mask);
    for (size_t cpu = 0; cpu < (size_t)WORDS * BITS; cpu++)
        if ((mask[cpu / BITS] >> cpu % BITS & 1) && dealt++ % share.count != share.index)
            mask[cpu / BITS] &= ~(1UL << cpu % BITS);
    if (dealt >= share.count) syscall(SYS_sched_setaffinity, 0, sizeof mask, mask);
}

// If memory runs out before the program is found to be past its limit, it is the one to be killed.
static void offer_to_the_oom_killer(void) {
    const int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd >= 0 && write(fd, "1000", 4) < 0) errno = 0;
    close(fd);
}

// With no_new_privs, even root does not get its capabilities back by executing a program.
bool confinement_enter(const Confinement *confinement, int rules, Share share, int *listener) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct no_capabilities[_LINUX_CAPABILITY_U32S_3] = {{0}};
    const struct sock_fprog filter = {
        (unsigned short)(confinement->filter.length / sizeof(struct sock_filter)),
        (void *)confinement->filter.data};
    offer_to_the_oom_killer();
    keep_to_share(share);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_capset, &header, no_capabilities) != 0 ||
        syscall(SYS_landlock_restrict_self, rules, 0) != 0)
        return false;
    *listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                             &filter);
    return *listener >= 0;
}

// A program cannot leave its process group, so that tells its own processes from all others.
static bool is_to_own_group(const struct seccomp_notif *call) {
    const pid_t group = getpgid((pid_t)call->pid);
    const pid_t target = (pid_t)call->data.args[0];
    return group > 0 &&
           (target == 0 || target == -group || (target > 0 && getpgid(target) == group));
}

// Receiving would block if the caller had gone, and then the listener is not readable but hung up.
bool confinement_answer(int listener, void (*on_chmod)(void *context), void *context) {
    struct pollfd state = {.fd = listener, .events = POLLIN};
    struct seccomp_notif call = {0};
    if (poll(&state, 1, 0) == 1 && (state.revents & POLLIN) &&
        ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
        struct seccomp_notif_resp answer = {.id = call.id};
        if (call.data.nr != SYS_kill && call.data.nr != SYS_tkill && call.data.nr != SYS_tgkill)
            on_chmod(context);
        else if (is_to_own_group(&call))
            answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
        else
            answer.error = -EPERM;
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    return !(state.revents & POLLHUP);
}
