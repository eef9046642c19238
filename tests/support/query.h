// Looking into a database, or damaging it, as another program would.
#pragma once

// Runs one statement on a file of the scratch folder, and returns its first number, or 0.
long query(const char *name, const char *sql);
