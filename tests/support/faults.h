// Failing the Nth allocation or the Nth write to the database, with no switch in the product: the
// linker wraps the allocator, and SQLite lets its own be replaced, and its system calls.
#pragma once

#include <stdbool.h>

// FAULT_KILL kills the process in place of the write.
typedef enum { FAULT_ALLOCATION, FAULT_SQLITE_ALLOCATION, FAULT_WRITE, FAULT_KILL } FaultKind;

// Must come before any use of SQLite.
void faults_install(void);

// Counting from 1. 0 plans none.
void faults_plan(FaultKind kind, long nth);
bool faults_have_struck(void);

// Only what happens while faults are allowed is counted, so that a test's own work never fails.
void faults_allow(bool is_allowed);

// Blocks from malloc and its kin, SQLite's among them, that are not yet freed.
long live_allocations(void);
