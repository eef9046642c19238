// What the programs ask of the machine that they run on.
#pragma once

#include <unistd.h>

#include "common/util/problem.h"

int64_t monotonic_ns(void);
int64_t monotonic_ms(void);

// `size` is at most 256. Aborts rather than hand out bytes that could be guessed.
void random_bytes(void *bytes, size_t size);
uint64_t random_number(void);

// Wraps random_bytes as a callback. The context is ignored.
void random_bytes_callback(void *context, void *bytes, size_t size);

#define SYSTEM_RANDOM ((RandomSource){.fill = random_bytes_callback})

// The path of a file in ttt's XDG state folder, which is created if need be.
bool state_path(const char *name, char path[PATH_MAX], Problem *problem);

// Where the server on that port keeps its games, unless it is told otherwise.
bool default_db_path(int port, char path[PATH_MAX], Problem *problem);

// Opens /dev/null on stdin, stdout or stderr if closed, so that no socket gets their numbers.
void open_standard_descriptors(void);

// Whether the program was started with SIGHUP ignored, as by nohup.
bool hang_up_is_ignored(void);

// Returns at least 1.
int processor_count(void);

size_t physical_memory_bytes(void);

// Raises the soft limit on open descriptors as far as it goes, and returns it.
int raise_descriptor_limit(void);

// Fills in and returns an address at which other machines may reach this one: the IPv4 address of
// its first outward interface, or else its host name.
const char *outward_address(char *text, size_t size);
