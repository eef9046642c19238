// What ttt-admin does. Each verb prints its report, or describes its failure.
#pragma once

#include "tools/admin/console.h"
#include "tools/admin/layout.h"

typedef enum { EXPORT_CSV, EXPORT_JSON, EXPORT_SGF } ExportFormat;

typedef struct {
    const char *db;
    const char *verb;
    const char *const *words; // that follow the verb
    size_t word_count;
    const char *roster;     // optional
    const char *tournament; // optional
    ExportFormat format;
    ColumnChoice columns;
    bool is_dry_run;
    bool shows_ids;
} Request;

// These work on the file.
bool admin_check(const Request *request, Problem *problem);
bool admin_backup(const Request *request, Problem *problem);
bool admin_restore(const Request *request, Problem *problem);
bool admin_salvage(const Request *request, Problem *problem);
bool admin_list(const Request *request, Problem *problem); // the listing that its verb names
bool admin_export(const Request *request, Problem *problem);

// These send the operator's commands.
bool admin_who(const Request *request, Problem *problem);
bool admin_status(const Request *request, Problem *problem);
bool admin_games(const Request *request, Problem *problem);
bool admin_tournament(const Request *request, Problem *problem);
bool admin_add(const Request *request, Problem *problem);
bool admin_rekey(const Request *request, Problem *problem);
bool admin_standings(const Request *request, Problem *problem);
bool admin_command(const Request *request, Problem *problem); // any other, by its verb

// Prints one row of CSV. It serves as a ListingPrinter, and ignores the context.
void print_csv_row(void *context, const char *const fields[], int count);
