// The system calls that a confined program is refused, because Landlock does not cover them.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "tools/match/sandbox/linux.h"

// These calls are newer than this list. fchmodat2 is the first. libseccomp would test each number
// in turn, and the kernel takes time for every instruction whenever a program starts.
enum { FIRST_NEW_CALL = SYS_landlock_create_ruleset + 8, LAST_NEW_CALL = FIRST_NEW_CALL + 500 };

static const struct sock_filter refuse_new_calls[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
    BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_NEW_CALL, 0, 2),
    BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_NEW_CALL, 1, 0),
    BPF_STMT(BPF_RET | BPF_K, SCMP_ACT_ERRNO(ENOSYS)),
};

// Only _GNU_SOURCE declares F_SETOWN_EX, F_SETLEASE and CLONE_NEWUSER.
enum { SET_OWNER_EX = 15, SET_LEASE = 1024, NEW_USER = 0x10000000 };

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define REFUSED SCMP_ACT_ERRNO(EPERM)

// The rule applies if `argument` meets the comparison, or always if that is zeroed.
typedef struct {
    uint32_t action;
    const char *const *names;
    struct scmp_arg_cmp argument;
} Rule;

#define MASKED(index, mask, value) \
    { index, SCMP_CMP_MASKED_EQ, mask, value }
#define NOT_ZERO(index) \
    { index, SCMP_CMP_NE, 0, 0 }
#define IOCTL_FAMILY(letter) MASKED(1, 0xff00, (letter) << 8)

static const Rule rules[] = {
    // A linker needs chmod, so ttt-match answers it: see sandbox.c. The others only seem to work.
    {SCMP_ACT_NOTIFY, NAMES("chmod", "fchmod", "fchmodat"), {0}},
    {SCMP_ACT_ERRNO(0),
     NAMES("chown", "fchown", "lchown", "fchownat", "chown32", "fchown32", "lchown32", "utime",
           "utimes", "futimesat", "utimensat", "utimensat_time64"),
     {0}},
    // fallocate could fill the disk at a stroke.
    {SCMP_ACT_ERRNO(EOPNOTSUPP),
     NAMES("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr",
           "fallocate"),
     {0}},
    // These change a file's flags, on one file system or another.
    {REFUSED, NAMES("ioctl"), IOCTL_FAMILY('f')},
    {REFUSED, NAMES("ioctl"), IOCTL_FAMILY('v')},
    {REFUSED, NAMES("ioctl"), IOCTL_FAMILY('X')},
    {REFUSED, NAMES("ioctl"), IOCTL_FAMILY(0x94)},
    // Before Linux 6.2, Landlock lets any file be truncated that may be read.
    {REFUSED, NAMES("truncate", "truncate64"), {0}},
    {REFUSED, NAMES("open"), MASKED(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)},
    {REFUSED, NAMES("openat"), MASKED(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)},
    {REFUSED, NAMES("open"), MASKED(1, O_ACCMODE, O_ACCMODE)},
    {REFUSED, NAMES("openat"), MASKED(2, O_ACCMODE, O_ACCMODE)},
    // A pair of stream sockets is like a pipe. Any other socket could reach another program.
    {SCMP_ACT_ERRNO(EACCES),
     NAMES("socket", "connect", "bind", "inotify_add_watch", "fanotify_init"),
     {0}},
    {SCMP_ACT_ERRNO(EACCES), NAMES("socketpair"), MASKED(1, SOCK_DGRAM, SOCK_DGRAM)},
    {SCMP_ACT_ERRNO(EACCES), NAMES("socketpair"), {0, SCMP_CMP_NE, AF_UNIX, 0}},
    // A lease on a library would keep every other program from opening it.
    {REFUSED, NAMES("fcntl", "fcntl64"), MASKED(1, UINT32_MAX, SET_LEASE)},
    // With that, /proc would no longer tell us how much memory it holds.
    {REFUSED, NAMES("prctl"), MASKED(0, UINT32_MAX, PR_SET_DUMPABLE)},
    {REFUSED, NAMES("clone"), MASKED(0, NEW_USER, NEW_USER)},
    // These would get round this filter, or outlast the round and be shared with other programs.
    {SCMP_ACT_ERRNO(ENOSYS),
     NAMES("io_uring_setup", "openat2", "bpf", "perf_event_open", "userfaultfd", "unshare", "setns",
           "keyctl", "add_key", "request_key", "shmget", "shmat", "shmctl", "semget", "semop",
           "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink",
           "syslog", "clone3"),
     {0}},
    // All of its processes stay in one group, which one signal kills however fast they multiply.
    {REFUSED, NAMES("setsid", "setpgid", "setpriority", "ioprio_set", "sched_setaffinity"), {0}},
    {REFUSED, NAMES("prlimit64", "sched_setscheduler", "sched_setparam", "sched_setattr"),
     NOT_ZERO(0)},
};

// For a Landlock that does not keep signals in. confinement_answer looks at whom each is for.
static const Rule signal_rules[] = {
    {SCMP_ACT_NOTIFY, NAMES("kill", "tkill", "tgkill"), {0}},
    {REFUSED, NAMES("pidfd_send_signal", "rt_sigqueueinfo", "rt_tgsigqueueinfo"), {0}},
    // These name the process that gets a signal when a descriptor is ready.
    {REFUSED, NAMES("fcntl", "fcntl64"), MASKED(1, UINT32_MAX, F_SETOWN)},
    {REFUSED, NAMES("fcntl", "fcntl64"), MASKED(1, UINT32_MAX, SET_OWNER_EX)},
    {REFUSED, NAMES("ioctl"), IOCTL_FAMILY(0x89)},
};

// These return 0, or an errno value made negative, as libseccomp does.
static int add_rules(scmp_filter_ctx filter, const Rule *first, size_t count) {
    int result = 0;
    for (const Rule *rule = first; rule < first + count; rule++)
        for (const char *const *name = rule->names; *name && result == 0; name++)
            result =
                seccomp_rule_add_array(filter, rule->action, seccomp_syscall_resolve_name(*name),
                                       rule->argument.op ? 1 : 0, &rule->argument);
    return result;
}

static int export_filter(scmp_filter_ctx filter, Buffer *out) {
    FILE *file = tmpfile();
    if (!file) return -errno;
    int result = seccomp_export_bpf(filter, fileno(file));
    const off_t size = lseek(fileno(file), 0, SEEK_END);
    void *room = result == 0 && size > 0 ? buffer_extend(out, (size_t)size) : NULL;
    if (result == 0 && (!room || pread(fileno(file), room, (size_t)size, 0) != size))
        result = -ENOMEM;
    fclose(file);
    return result;
}

// The filter is compiled once, here, because libseccomp cannot be called after a fork.
bool calls_make_filter(Buffer *out, long landlock_version) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int result = filter ? add_rules(filter, rules, COUNT_OF(rules)) : -ENOMEM;
    if (result == 0 && landlock_version < LANDLOCK_WITH_SIGNALS)
        result = add_rules(filter, signal_rules, COUNT_OF(signal_rules));
    buffer_add(out, refuse_new_calls, sizeof refuse_new_calls);
    if (result == 0) result = export_filter(filter, out);
    seccomp_release(filter);
    errno = -result;
    return result == 0;
}
