// Which of the people on a list are members already, although the list may have changed since.
#pragma once

#include "tools/admin/roster.h"

typedef struct {
    Member listed;
    bool is_member;
    Member known_as; // what the server tells that member by: the id, or with none, the name
} Arrival;

// Adds an Arrival for each Member. Fails if it cannot be told who somebody is.
bool newcomers_find(const char *db, const Buffer *members, Buffer *arrivals, Problem *problem);
