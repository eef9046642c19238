#include "tests/support/faults.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <unistd.h>

static _Thread_local bool are_allowed;
static FaultKind planned_kind;
static long countdown;
static bool has_struck;
static atomic_long live;

static bool strikes(FaultKind kind) {
    if (!are_allowed || kind != planned_kind || countdown == 0 || --countdown > 0) return false;
    has_struck = true;
    errno = kind == FAULT_WRITE ? ENOSPC : ENOMEM;
    return true;
}

static void *counted(void *block) {
    live += block != NULL;
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size) {
    return strikes(FAULT_ALLOCATION) ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return strikes(FAULT_ALLOCATION) ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (strikes(FAULT_ALLOCATION)) return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(block, size));
}

void __wrap_free(void *block) {
    live -= block != NULL;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static sqlite3_mem_methods sqlite_memory;

static void *sqlite_allocate(int size) {
    return strikes(FAULT_SQLITE_ALLOCATION) ? NULL : counted(sqlite_memory.xMalloc(size));
}

static void *sqlite_reallocate(void *block, int size) {
    return strikes(FAULT_SQLITE_ALLOCATION) ? NULL : sqlite_memory.xRealloc(block, size);
}

static void sqlite_release(void *block) {
    live--;
    sqlite_memory.xFree(block);
}

static bool write_fails(void) {
    if (strikes(FAULT_KILL)) raise(SIGKILL);
    return strikes(FAULT_WRITE);
}

static ssize_t failing_pwrite(int fd, const void *bytes, size_t size, off_t offset) {
    return write_fails() ? -1 : pwrite(fd, bytes, size, offset);
}

static ssize_t failing_write(int fd, const void *bytes, size_t size) {
    return write_fails() ? -1 : write(fd, bytes, size);
}

void faults_install(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_memory);
    sqlite3_mem_methods methods = sqlite_memory;
    methods.xMalloc = sqlite_allocate;
    methods.xRealloc = sqlite_reallocate;
    methods.xFree = sqlite_release;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);

    // Which of them SQLite uses depends on how it was built.
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)failing_pwrite);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)failing_pwrite);
    vfs->xSetSystemCall(vfs, "write", (sqlite3_syscall_ptr)failing_write);
}

void faults_plan(FaultKind kind, long nth) {
    planned_kind = kind;
    countdown = nth;
    has_struck = false;
}

bool faults_have_struck(void) {
    return has_struck;
}

void faults_allow(bool is_allowed) {
    are_allowed = is_allowed;
}

long live_allocations(void) {
    return live;
}
