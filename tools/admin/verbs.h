// What ttt-admin does. Each verb prints its report, or describes its failure.
#pragma once

#include "common/wire/message.h"
#include "server/embedded.h"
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

// console.c: the operator's end of the protocol: a command goes in, and its rows and reply come
// out.
//
// It speaks to the running server through its Unix socket. If none is running, it runs the server's
// own core on the file for as long as it is open, so that a class can be set up in advance.

// What to do if no server is running.
typedef enum { OFFLINE_FAIL, OFFLINE_READ, OFFLINE_WRITE } OfflineMode;

// A process has one console. main closes it.
bool console_open(const char *db, OfflineMode mode, Problem *problem);
void console_close(void);

// Adds a line to what the next console_await sends.
bool console_queue(const char *command, Problem *problem);

typedef void RowHandler(void *context, const Message *row);

// Waits for the next reply, which is valid until the next call. An ERR reply is a failure.
bool console_await(RowHandler *on_row, void *context, Message *reply, Problem *problem);
// Both steps, for a command of two parts and no rows.
bool console_ask(const char *verb, const char *rest, Message *reply, Problem *problem);
// Sends the verb once for each page of its rows.
bool console_ask_pages(const char *verb, RowHandler *on_row, Problem *problem);
