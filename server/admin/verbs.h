// What ttt-admin does to the database at `db`. Each prints its report, or describes its failure.
#pragma once

#include "common/util/problem.h"

bool admin_check(const char *db, const char *unused, Problem *problem);
bool admin_backup(const char *db, const char *file, Problem *problem);
bool admin_restore(const char *db, const char *file, Problem *problem);
bool admin_salvage(const char *db, const char *file, Problem *problem);
