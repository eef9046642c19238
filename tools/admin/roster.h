// A list of people, as a spreadsheet saves it.
#pragma once

#include "common/rules/limits.h"
#include "tools/admin/layout.h"

enum { MAX_ROSTER_PEOPLE = 10000 };

typedef struct {
    char name[MAX_NAME_BYTES + 1];
    char id[MAX_NAME_BYTES + 1]; // empty if there is no such column
} Member;

// Ids are compared in this form, because a spreadsheet saves 00101 again as 101.
const char *id_without_zeros(const char *id);

// Adds a Member for each person, and a line to `notes` for the columns that it used and for each
// row that it skipped or changed. Where it would have to guess, it fails and says how to settle it.
bool roster_read(int fd, ColumnChoice choice, Buffer *members, Buffer *notes, Problem *problem);

// newcomers.c: which of the people on a list are members already, although the list may have
// changed since.
typedef struct {
    Member listed;
    bool is_member;
    Member known_as; // what the server tells that member by: the id, or with none, the name
} Arrival;

// Adds an Arrival for each Member. Fails if it cannot be told who somebody is.
bool newcomers_find(const char *db, const Buffer *members, Buffer *arrivals, Problem *problem);
