// cmocka, and a few assertions that it lacks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/wire/message.h"

// Only ever reached by a test that is failing: no test waits for time to pass.
enum { PATIENCE_MS = 30000 };

#define TEST(name) static void name(void **state __attribute__((unused)))

// Ends every process that the test started, and removes its files.
int tidy_up(void **state);
#define CASE(name) cmocka_unit_test_teardown(name, tidy_up)

_Noreturn void give_up(const char *pattern, ...) PRINTF_LIKE(1);
#define REQUIRE(condition, ...) ((condition) ? (void)0 : give_up(__VA_ARGS__))

void assert_contains(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

// Both last until tidy_up.
char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *repeat(const char *text, size_t times);

// A path in the test's own empty folder, which is also its XDG state folder.
char *scratch(const char *name);

char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *bytes, size_t size);

// The value of a field in a line of the protocol; "" if it is absent.
char *field_of(const char *line, const char *key);

// The line has the pattern's kind and word, and each of its fields. For ERR, the start of its
// sentence.
bool line_matches(const char *line, const char *pattern);
void assert_line(const char *line, const char *pattern);

// Runs at the next tidy_up, latest first.
void on_tidy_up(void (*action)(void *), void *subject);
